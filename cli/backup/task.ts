import type { Log } from '../../api/platform/log.ts';
import type { Progress, showProgress } from '../progress.ts';

/** How long work reaches the operator. */
export interface Task {
  log: Log;
  say(line: string): void;
  count(...given: Parameters<typeof showProgress>): Progress;
  signal?: AbortSignal;
}

/** A bucket answers slowly but in parallel, and a disk does not mind. */
export const FILES_AT_ONCE = 4;

/** A time that sorts by name, and that every file system takes. */
export const newStamp = () => new Date().toISOString().replaceAll(':', '-');
