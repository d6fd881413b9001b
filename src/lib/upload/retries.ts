import { ApiError } from '../api/error.ts';

/** About an hour in all, counted afresh whenever a piece gets through. */
export const RETRY_DELAYS_MS = [0, 1000, 2000, ...Array<number>(900).fill(4000)];

/** No answer, a wrong offset, a lock, or a server that is restarting. */
export const willPass = (status: number) => [0, 408, 409, 423, 502, 503, 504].includes(status);

/** Repeats a call until the server answers it, or the upload is cancelled. */
export async function untilAnswered<Result>(
  call: () => Promise<Result>,
  signal: AbortSignal,
  onWaiting: () => void,
) {
  for (const delayMs of RETRY_DELAYS_MS) {
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    if (signal.aborted) break;
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof ApiError && willPass(error.status))) throw error;
      onWaiting();
    }
  }
  throw new ApiError(0);
}
