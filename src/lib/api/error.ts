import type { ProblemDocument } from './types.ts';

/** A refusal by the API or, with status 0, a failure to reach it. */
export class ApiError extends Error {
  readonly status: number;
  readonly fields: Record<string, string[]>;

  constructor(status: number, problem?: Partial<ProblemDocument>, cause?: unknown) {
    const fallback = status
      ? `The server answered with error ${status}. Try again in a moment.`
      : 'The server cannot be reached. Check your connection and try again.';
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
