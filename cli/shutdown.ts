import type { Log } from '../api/platform/log.ts';
import { SECOND_MS } from '../api/platform/units.ts';

const DEADLINE_MS = 20 * SECOND_MS;

/** Stops in order on the first signal. npm repeats a terminal's Ctrl-C, so later ones are ignored. */
export function stopOnSignal(log: Log, stop: () => Promise<void>) {
  let stopping = false;
  function onSignal() {
    if (stopping) return;
    stopping = true;
    log.info('Stopping');
    setTimeout(() => process.exit(1), DEADLINE_MS);
    stop().then(
      () => process.exit(0),
      (err: unknown) => {
        log.error({ err }, 'Could not stop cleanly');
        process.exit(1);
      },
    );
  }
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, onSignal);
}
