import type { BulkResult } from '../../lib/api/calls/dashboard.ts';
import type { IconName } from '../../lib/icons.ts';

export interface TitledRow {
  id: string;
  title: string;
}

/** Something done to one row or to all the ticked ones, always after a question. */
export interface Action<Row> {
  verb: string;
  /** As in "3 episodes deleted". */
  participle: string;
  icon: IconName;
  isDanger?: boolean;
  /** Leaves out the rows that are like that already. */
  skips?: { when: (row: Row) => boolean; because: string };
  /** Hides a row's own button where the API would refuse. */
  isOffered?: (row: Row) => boolean;
  consequence: (rows: Row[]) => string;
  run: (ids: string[]) => Promise<BulkResult>;
}

export const concerned = <Row>({ skips }: Action<Row>, rows: Row[]) =>
  rows.filter((row) => !skips?.when(row));
