// Failures that are no fault of the request or the job, and that pass once something is back.
import { causeOf, codeOf } from './cause.ts';
import { Problem } from './http/problem.ts';

/** A service is away or busy. The message and code stay the cause's, for the operator. */
export class Outage extends Error {
  /** For the visitor. */
  readonly detail: string;
  readonly code: string;

  constructor(detail: string, cause: Error) {
    super(causeOf(cause), { cause });
    this.detail = detail;
    this.code = codeOf(cause);
  }
}

/** A service is there and says no, as to a wrong key. That lasts until an operator acts. */
export class Denial extends Problem {
  constructor(detail: string) {
    super(503, detail);
  }
}

/** The system's, SQLite's and PostgreSQL's. */
const DISK_FULL_CODES = ['ENOSPC', 'EDQUOT', 'SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE', '53100'];

/** Parallel work, and tidying up after a failure, wrap the error that began it. */
function firstCause(error: unknown): unknown {
  if (error instanceof AggregateError) return firstCause(error.errors[0]);
  return error instanceof SuppressedError ? firstCause(error.suppressed) : error;
}

/** The 503 or 507 that the error amounts to, if it is one that passes. */
export function passingProblem(thrown: unknown): Problem | undefined {
  const error = firstCause(thrown);
  if (error instanceof Problem) return [503, 507].includes(error.status) ? error : undefined;
  if (error instanceof Outage) return new Problem(503, error.detail);
  if (!DISK_FULL_CODES.includes(codeOf(error))) return undefined;
  return new Problem(
    507,
    "The server's disk is full, so this was not saved. Ask the admin to make space, then try again.",
  );
}

/** The database, the store or the mail server is away or busy. */
export const isOutage = (error: unknown) => passingProblem(error)?.status === 503;

/** The reserve was reached, or the disk itself refused. */
export const isDiskFull = (error: unknown) => passingProblem(error)?.status === 507;

/** It is no fault of the work either, but waiting does not cure it, so it uses up attempts. */
export const isDenial = (error: unknown) => firstCause(error) instanceof Denial;
