import { identityOf } from '../../lib/upload/index.ts';
import type { Progress } from '../../lib/upload/progress.ts';
import type { Episode, Upload } from '../../lib/api/types.ts';

/** One file on its way to becoming an episode. */
export interface Entry extends Progress {
  key: string;
  file: File;
  /** "stopped" by a fault or by the creator, until they try again. */
  step: 'queued' | 'sending' | 'uploaded' | 'saving' | 'saved' | 'stopped';
  /** Wins over the tags and the file's name. */
  typedTitle?: string;
  tags: Upload['tags'];
  upload?: Upload;
  episode?: Episode;
  fault?: string;
  titleFault?: string;
  /** The file itself is at fault, so another try would end the same way. */
  isUnusable?: boolean;
}

export const entryOf = (file: File): Entry => ({
  key: identityOf(file),
  file,
  step: 'queued',
  tags: {},
  sentBytes: 0,
  isWaiting: false,
});

export const isUnderWay = ({ step }: Entry) => step !== 'saved' && step !== 'stopped';

/** "Part 2" before "Part 10". */
export const byFileName = (one: File, other: File) =>
  one.name.localeCompare(other.name, 'en', { numeric: true });
