import type { Episode, Program } from '../../lib/api/types.ts';

const STATUSES = {
  published: { label: 'Published', tone: 'success' },
  scheduled: { label: 'Scheduled', tone: 'info' },
  draft: { label: 'Draft', tone: 'warning' },
  active: { label: 'Active', tone: 'success' },
  pending: { label: 'Pending', tone: 'warning' },
  suspended: { label: 'Suspended', tone: 'error' },
};

type Status = Episode['status'] | Program['status'];

export const statusFilter = (...statuses: Status[]) => ({
  name: 'status',
  label: 'Status',
  options: [
    { value: '', label: 'Any status' },
    ...statuses.map((value) => ({ value, label: STATUSES[value].label })),
  ],
});

export function StatusBadge({ status }: { status: Status }) {
  return (
    <span className="badge" data-tone={STATUSES[status].tone}>
      {STATUSES[status].label}
    </span>
  );
}
