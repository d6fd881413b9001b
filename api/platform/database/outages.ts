import { Outage } from '../outage.ts';
import { SECOND_MS } from '../units.ts';

/** How long a statement waits for a lock that another holds. */
export const LOCK_WAIT_MS = 10 * SECOND_MS;

export const databaseAway = (cause: Error) =>
  new Outage('The site cannot reach its database at the moment. Try again shortly.', cause);

export const databaseBusy = (cause: Error) =>
  new Outage("The site's database is busy, so nothing was changed. Try again shortly.", cause);
