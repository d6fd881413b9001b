const PARTS = {
  edit: 'Details',
  'edit/audio': 'Audio',
  'edit/chapters': 'Chapters',
  'edit/transcript': 'Transcript',
  analytics: 'Analytics',
};

export const episodeTabs = (id: string, routePattern: string) =>
  Object.entries(PARTS).map(([part, label]) => ({
    href: `/episodes/${id}/${part}`,
    label,
    isCurrent: routePattern === `/episodes/[id]/${part}`,
  }));
