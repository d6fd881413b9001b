import { DetailedError, Upload as TusUpload } from 'tus-js-client';
import { $session } from '../session.ts';
import { readCsrfCookie } from './browser-transport.ts';
import { api } from './browser.ts';
import { CSRF_HEADER } from './client.ts';
import { ApiError } from './error.ts';
import type { ProblemDocument, Upload } from './types.ts';

/** Small enough for the body limits of common proxies and CDNs. */
const PIECE_BYTES = 16 * 1024 * 1024;
/** About an hour in all, counted afresh whenever a piece gets through. */
const RETRY_DELAYS_MS = [0, 1000, 2000, ...Array<number>(900).fill(4000)];
/** No answer, a wrong offset, a lock, or a server that is restarting. */
const PASSING_STATUSES = [0, 408, 409, 423, 502, 503, 504];

export interface Progress {
  sentBytes: number;
  isWaiting: boolean;
}

export interface RunningUpload {
  finished: Promise<Upload>;
  cancel(): void;
}

const statusOf = (error: Error) =>
  error instanceof DetailedError ? (error.originalResponse?.getStatus() ?? 0) : 0;

function toApiError(error: Error): ApiError {
  const answer = error instanceof DetailedError ? error.originalResponse : null;
  const isProblem = answer?.getHeader('content-type')?.includes('problem+json');
  if (statusOf(error) === 401) $session.set(null);
  return new ApiError(
    statusOf(error),
    isProblem ? (JSON.parse(answer?.getBody() ?? '') as ProblemDocument) : undefined,
  );
}

/** Finishing is safe to repeat, so a drop at the last moment does not cost the whole upload. */
async function finish(id: string, signal: AbortSignal): Promise<Upload> {
  for (const delayMs of RETRY_DELAYS_MS) {
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    if (signal.aborted) break;
    try {
      return await api.uploads.finish(id);
    } catch (error) {
      if (!(error instanceof ApiError && PASSING_STATUSES.includes(error.status))) throw error;
    }
  }
  throw new ApiError(0);
}

/** Sends the file by tus. It rides out drops, and resumes if the file is chosen again after a reload. */
export function startUpload(file: File, onProgress: (progress: Progress) => void): RunningUpload {
  const cancelling = new AbortController();
  let sentBytes = 0;

  const tus = new TusUpload(file, {
    endpoint: '/api/uploads/resumable',
    metadata: { filename: file.name },
    chunkSize: PIECE_BYTES,
    retryDelays: RETRY_DELAYS_MS,
    // tus takes any refusal of its offset check for a lost upload, and would start from nothing.
    onAfterResponse(request, response) {
      const isPassing = request.getMethod() === 'HEAD' && response.getStatus() >= 500;
      if (isPassing) throw new ApiError(response.getStatus());
    },
    onBeforeRequest: (request) => request.setHeader(CSRF_HEADER, readCsrfCookie() ?? ''),
    onProgress(bytes) {
      sentBytes = bytes;
      onProgress({ sentBytes, isWaiting: false });
    },
    onShouldRetry(error) {
      const isPassing = PASSING_STATUSES.includes(statusOf(error));
      if (isPassing) onProgress({ sentBytes, isWaiting: true });
      return isPassing;
    },
  });
  const uploadId = () => tus.url?.split('/').at(-1);

  async function run() {
    const [earlier] = await tus.findPreviousUploads();
    if (earlier) tus.resumeFromPreviousUpload(earlier);
    await new Promise((resolve, reject) => {
      if (cancelling.signal.aborted) return reject(new ApiError(0));
      cancelling.signal.addEventListener('abort', () => reject(new ApiError(0)));
      tus.options.onSuccess = resolve;
      tus.options.onError = (error) => reject(toApiError(error));
      tus.start();
    });
    const upload = await finish(uploadId() ?? '', cancelling.signal);
    cancelling.signal.throwIfAborted();
    return upload;
  }

  return {
    finished: run(),
    cancel() {
      cancelling.abort();
      void tus.abort();
      const id = uploadId();
      // If this fails too, the upload expires by itself.
      if (id) api.uploads.cancel(id).catch(() => undefined);
    },
  };
}
