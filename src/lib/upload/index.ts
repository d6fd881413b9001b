import { api } from '../api/browser.ts';
import type { Upload } from '../api/types.ts';
import { toFormData } from '../forms/form-data.ts';
import type { Progress } from './progress.ts';
import { discardUpload, sendInPieces } from './resumable.ts';
import { untilAnswered } from './retries.ts';

/** A jingle or a trailer is cheaper to send again than to resume, which takes three requests. */
const MAX_WHOLE_BYTES = 512 * 1024;

export interface RunningUpload {
  finished: Promise<Upload>;
  /** Also discards one that has finished. */
  cancel(): void;
}

/** The same for a file that is chosen a second time. */
export const identityOf = ({ name, size, lastModified }: File) => `${name} ${size} ${lastModified}`;

async function sendWhole(
  file: File,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
) {
  const upload = await untilAnswered(
    () => api.uploads.sendWhole(toFormData({ file }), signal),
    signal,
    () => onProgress({ sentBytes: 0, isWaiting: true }),
  );
  signal.addEventListener('abort', () => discardUpload(upload.id));
  return upload;
}

/** Sends an audio file to the API, and rides out drops. */
export function startUpload(file: File, onProgress: (progress: Progress) => void): RunningUpload {
  const cancelling = new AbortController();
  const send = file.size <= MAX_WHOLE_BYTES ? sendWhole : sendInPieces;
  return {
    finished: send(file, onProgress, cancelling.signal).then((upload) => {
      cancelling.signal.throwIfAborted();
      return upload;
    }),
    cancel: () => cancelling.abort(),
  };
}
