import { DetailedError, Upload as TusUpload } from 'tus-js-client';
import { readCsrfCookie } from '../api/browser-transport.ts';
import { api } from '../api/browser.ts';
import { CSRF_HEADER } from '../api/client.ts';
import { ApiError } from '../api/error.ts';
import type { ProblemDocument } from '../api/types.ts';
import { $session } from '../session.ts';
import type { Progress } from './progress.ts';
import { RETRY_DELAYS_MS, untilAnswered, willPass } from './retries.ts';

/** Small enough for the body limits of common proxies and CDNs. */
const PIECE_BYTES = 16 * 1024 * 1024;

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

/** Sends the file by tus, which also resumes if the file is chosen again after a reload. */
export async function sendInPieces(
  file: File,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
) {
  let sentBytes = 0;
  const onWaiting = () => onProgress({ sentBytes, isWaiting: true });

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
      const isPassing = willPass(statusOf(error));
      if (isPassing) onWaiting();
      return isPassing;
    },
  });
  const uploadId = () => tus.url?.split('/').at(-1) ?? '';

  const [earlier] = await tus.findPreviousUploads();
  if (signal.aborted) throw new ApiError(0);
  if (earlier) tus.resumeFromPreviousUpload(earlier);

  await new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => {
      void tus.abort();
      if (tus.url) discardUpload(uploadId());
      reject(new ApiError(0));
    });
    tus.options.onSuccess = resolve;
    tus.options.onError = (error) => reject(toApiError(error));
    tus.start();
  });
  // Finishing is safe to repeat, so a drop at the last moment does not cost the whole upload.
  return untilAnswered(() => api.uploads.finish(uploadId()), signal, onWaiting);
}

/** If this fails too, the upload expires by itself. */
export function discardUpload(id: string) {
  api.uploads.cancel(id).catch(() => undefined);
}
