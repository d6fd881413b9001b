import { setImmediate as afterOthersArrive } from 'node:timers/promises';

/**
 * Lets all who ask at about the same time share one read. It begins after the last of them has
 * asked, so it is never older than a write that any of them knows of.
 */
export function shareReads<Result>(read: () => Promise<Result>): () => Promise<Result> {
  let upcoming: Promise<Result> | undefined;
  let underWay: Promise<unknown> | undefined;

  async function readNext() {
    await underWay;
    await afterOthersArrive();
    upcoming = undefined;
    const reading = read();
    underWay = reading.catch(() => undefined);
    return reading;
  }
  return () => (upcoming ??= readNext());
}
