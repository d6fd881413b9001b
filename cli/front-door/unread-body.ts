import type { IncomingMessage, ServerResponse } from 'node:http';
import { MB, SECOND_MS } from '../../api/platform/units.ts';

/** Browsers read a refusal only once they have sent their body, so a fair amount is let through. */
const MAX_UNREAD_BYTES = 32 * MB;

/** Node would read and drop a body that nobody wants for as long as it keeps coming. */
export function limitUnreadBody(request: IncomingMessage, response: ServerResponse) {
  const { headers, socket } = request;
  if (!headers['content-length'] && !headers['transfer-encoding']) return;

  // Ahead of Node's own listener, after which the pieces could no longer be seen.
  response.prependOnceListener('finish', () => {
    if (request.complete) return;
    // Astro destroys a request that is too long, and leaves its connection stalled.
    if (request.destroyed) {
      setTimeout(() => request.complete || socket.destroy(), SECOND_MS).unref();
      return;
    }
    let unreadBytes = 0;
    request.removeAllListeners('data').on('data', ({ length }: Buffer) => {
      unreadBytes += length;
      if (unreadBytes > MAX_UNREAD_BYTES) socket.destroy();
    });
    request.resume().read(0);
  });
}
