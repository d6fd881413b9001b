import { onTestFinished, vi } from 'vitest';

/** Makes the event loop look fully used, and stops the clock by which long work loses patience. */
export function keepLoopBusy() {
  let nowMs = Math.ceil(performance.now());
  let utilization = 1;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => nowMs);
  const glances = vi
    .spyOn(performance, 'eventLoopUtilization')
    .mockImplementation(() => ({ idle: 0, active: 0, utilization }));
  onTestFinished(() => [clock, glances].forEach((spy) => spy.mockRestore()));

  return {
    passMs: (ms: number) => void (nowMs += ms),
    calmDown: () => void (utilization = 0),
    /** Settles once the work has found the loop busy several times, or has ended regardless. */
    async hasHeld(work: Promise<unknown>) {
      const held = Promise.withResolvers();
      const enough = glances.mock.calls.length + 6;
      const watch = setInterval(() => glances.mock.calls.length >= enough && held.resolve(true), 1);
      await Promise.race([work, held.promise]).finally(() => clearInterval(watch));
    },
  };
}
