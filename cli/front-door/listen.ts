import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { codeOf } from '../../api/platform/cause.ts';
import { StartError, type Config } from '../../api/platform/config.ts';
import { MINUTE_MS, SECOND_MS } from '../../api/platform/units.ts';
import { limitSlowBody } from './slow-body.ts';

const GRACE_MS = 5 * SECOND_MS;

const REMEDIES: Record<string, string> = {
  EADDRINUSE: 'Another program has that port. Stop it, or choose another PORT.',
  EACCES: 'That port needs more rights. Choose a PORT above 1023.',
};

/** Checking and storing a big upload can take longer than a caller may be silent. */
function closeUnlessWaitingForUs(this: ServerResponse, socket: Socket) {
  if (!this.req.complete || this.headersSent || socket.writableLength > 0) socket.destroy();
}

export async function listen({ host, port, idleTimeoutMs }: Config, listener: RequestListener) {
  // A big upload on a slow link takes hours, so a request has no time limit of Node's.
  const server = createServer(
    {
      requestTimeout: 0,
      headersTimeout: Math.min(MINUTE_MS, idleTimeoutMs),
      connectionsCheckingInterval: 5 * SECOND_MS,
      keepAliveTimeout: 65 * SECOND_MS,
    },
    listener,
  );
  server.setTimeout(idleTimeoutMs);
  server.on('request', (request, response) => {
    response.on('timeout', closeUnlessWaitingForUs);
    limitSlowBody(request, idleTimeoutMs);
  });

  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    const remedy = REMEDIES[codeOf(error)] ?? 'Check HOST and PORT.';
    throw new StartError(`Skywave cannot listen on ${host}:${port}. ${remedy}`);
  });

  return {
    /** Lets running requests end. Players and uploads that outlast the grace resume by themselves. */
    async close() {
      const closeIdle = setInterval(() => server.closeIdleConnections(), 50);
      const cutOff = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await once(server.close(), 'close');
      clearInterval(closeIdle);
      clearTimeout(cutOff);
    },
  };
}
