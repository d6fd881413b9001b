import type { ProblemDocument } from './types.ts';

/** While a page renders, it is the site that has lost its API, and no fault of the visitor's link. */
const NO_ANSWER = import.meta.env.SSR
  ? 'The site is not answering just now. Try again in a moment.'
  : 'The server cannot be reached. Check your connection and try again.';

/** A refusal by the API or, with status 0, a failure to reach it. */
export class ApiError extends Error {
  readonly status: number;
  readonly fields: Record<string, string[]>;

  constructor(status: number, problem?: Partial<ProblemDocument>, cause?: unknown) {
    const fallback = status
      ? `The server answered with error ${status}. Try again in a moment.`
      : NO_ANSWER;
    super(problem?.detail ?? fallback, { cause });
    this.status = status;
    this.fields = problem?.errors ?? {};
  }
}

/** Gives undefined where the API answers 404. */
export const unlessMissing = <Result>(call: Promise<Result>) =>
  call.catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  });

/** The API's refusal in one sentence. Any other error is a bug, and is thrown on. */
export function messageOf(error: unknown): string {
  if (!(error instanceof ApiError)) throw error;
  return Object.values(error.fields)[0]?.[0] ?? error.message;
}
