import type { IncomingMessage } from 'node:http';
import { KB, SECOND_MS } from '../../api/platform/units.ts';

/** Below any working mobile link. */
const MIN_BYTES_PER_SECOND = KB;

/**
 * A byte now and then would hold a connection for ever. A rate, checked once a period, gives a
 * small body a deadline and leaves a big upload its hours.
 */
export function limitSlowBody(request: IncomingMessage, periodMs: number) {
  const { headers, socket } = request;
  if (!headers['content-length'] && !headers['transfer-encoding']) return;

  let checkedBytes = socket.bytesRead;
  const checks = setInterval(() => {
    if (request.complete || socket.destroyed) return clearInterval(checks);
    const bytesPerSecond = (socket.bytesRead - checkedBytes) / (periodMs / SECOND_MS);
    checkedBytes = socket.bytesRead;
    // While the socket is paused, it is we who are slow.
    if (bytesPerSecond < MIN_BYTES_PER_SECOND && !socket.isPaused()) socket.destroy();
  }, periodMs).unref();
  request.once('close', () => clearInterval(checks));
}
