import type { LogFn } from 'pino';
import { passingProblem } from './outage.ts';
import { MINUTE_MS } from './units.ts';

/** A hook for the logger. An outage fails every request and timer, but each says so once a minute. */
export function skipRepeatedOutages() {
  const loggedAt = new Map<string, number>();
  return function (this: unknown, args: Parameters<LogFn>, write: LogFn) {
    const [fields, message] = args as unknown[];
    const problem = passingProblem((fields as { err?: unknown } | undefined)?.err);
    if (problem) {
      const key = `${String(message)} ${problem.message}`;
      if (Date.now() - (loggedAt.get(key) ?? 0) < MINUTE_MS) return;
      loggedAt.set(key, Date.now());
    }
    write.apply(this, args);
  };
}
