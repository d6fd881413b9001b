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

/** Neither a log on a full disk nor a promise that nobody awaits may take the station off the air. */
export function outliveFaults(log: Log) {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  process.on('unhandledRejection', (err) => log.error({ err }, 'A failure was not handled'));
}
