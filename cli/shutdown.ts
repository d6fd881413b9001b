import type { Log } from '../api/platform/log.ts';
import { SECOND_MS } from '../api/platform/units.ts';

const DEADLINE_MS = 20 * SECOND_MS;

/** Aborts at the first request to stop. From now on, such a request ends nothing by itself. */
export function stopSignal() {
  const stopping = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stopping.abort());
  return stopping.signal;
}

/** Stops in order on the first signal. npm repeats a terminal's Ctrl-C, so later ones are ignored. */
export function stopOnSignal(log: Log, stop: () => Promise<void>) {
  stopSignal().addEventListener('abort', () => {
    log.info('Stopping');
    setTimeout(() => process.exit(1), DEADLINE_MS);
    stop().then(
      () => process.exit(0),
      (err: unknown) => {
        log.error({ err }, 'Could not stop cleanly');
        process.exit(1);
      },
    );
  });
}

/** Neither a log on a full disk nor a promise that nobody awaits may take the station off the air. */
export function outliveFaults(log: Log) {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  process.on('unhandledRejection', (err) => log.error({ err }, 'A failure was not handled'));
}
