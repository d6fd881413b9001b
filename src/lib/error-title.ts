const TITLES: Partial<Record<number, string>> = {
  403: 'Not Allowed',
  404: 'Page Not Found',
  503: 'Back in a Moment',
  507: 'The Server Is Out of Space',
};

/** The error page's heading, whether the server renders it or the browser. */
export const errorTitle = (status: number) =>
  TITLES[status] ?? (status < 500 ? 'This Request Cannot Be Answered' : 'Internal Server Error');
