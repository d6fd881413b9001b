import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

// Below the ports that the system hands out: it could give one of those to any outgoing connection
// or `listen(0)` while our server is starting, or is down for a test.
const FIRST_PORT = 20_000;
const PORT_COUNT = 6000;

async function tryListening(port: number) {
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return server;
  } catch (error) {
    if (error.code !== 'EADDRINUSE') throw error;
    return undefined;
  }
}

/** A port that no other test gets while this process lives, since it keeps the port's twin open. */
export async function freePort(): Promise<number> {
  const port = FIRST_PORT + randomInt(PORT_COUNT);
  const probe = (await tryListening(port + PORT_COUNT)) && (await tryListening(port));
  if (!probe) return freePort();

  await once(probe.close(), 'close');
  return port;
}
