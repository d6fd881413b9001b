import { SECOND_MS } from '../api/platform/units.ts';

export interface Progress extends Disposable {
  advance(amount?: number): void;
}

/** One line that is redrawn in a terminal; in a log, a line every ten seconds and one at the end. */
export function showProgress(
  label: string,
  total: number,
  describe: (amount: number) => string = (amount) => amount.toLocaleString('en'),
): Progress {
  const { stderr } = process;
  const everyMs = stderr.isTTY ? 100 : 10 * SECOND_MS;
  let done = 0;
  let shownAt = Date.now();

  function show(isLast: boolean) {
    shownAt = Date.now();
    const percent = total > 0 ? Math.min(100, Math.floor((100 * done) / total)) : 100;
    const line = `${label}: ${describe(done)} of ${describe(total)} (${percent}%)`;
    stderr.write(stderr.isTTY ? `\r${line}\x1b[K${isLast ? '\n' : ''}` : `${line}\n`);
  }

  return {
    advance(amount = 1) {
      done += amount;
      if (Date.now() - shownAt >= everyMs) show(false);
    },
    [Symbol.dispose]: () => show(true),
  };
}
