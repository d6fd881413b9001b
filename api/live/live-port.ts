import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { passingProblem } from '../platform/outage.ts';
import { SECOND_MS } from '../platform/units.ts';
import type { Lease } from './cluster/lease.ts';
import { passOn } from './cluster/pass-on.ts';
import type { Hub } from './hub.ts';
import { answer, reply } from './icecast.ts';
import { createRequestParser } from './protocol/request.ts';

/** For the request's head to arrive, and again for a caller to hang up after our answer. */
const PATIENCE_MS = 10 * SECOND_MS;

function greet(hub: Hub, lease: Lease, socket: Socket) {
  const parser = createRequestParser();
  const received: Buffer[] = [];
  // Deadlines, not idle timers, or a byte now and then would hold the connection for ever.
  const hangUpSoon = () => setTimeout(() => socket.destroy(), PATIENCE_MS).unref();
  const headDeadline = hangUpSoon();
  socket.on('error', () => socket.destroy()).once('finish', hangUpSoon);

  function readHead(bytes: Buffer) {
    received.push(bytes);
    let parsed;
    try {
      parsed = parser.push(bytes);
    } catch {
      socket.off('data', readHead);
      return reply(
        socket,
        '400 Bad Request',
        'This port speaks the Icecast protocol, without TLS.',
      );
    }
    if (!parsed) return;

    clearTimeout(headDeadline);
    socket.off('data', readHead).pause();
    socket.unshift(lease.isHeld ? parsed.rest : Buffer.concat(received));
    received.length = 0;
    const answering = lease.isHeld
      ? answer(hub, socket, parsed.request)
      : passOn(hub.platform.db, lease, socket);
    answering.catch((err: unknown) => {
      hub.platform.log.error({ err }, 'A request on the live port failed');
      const passing = passingProblem(err);
      if (passing) reply(socket, '503 Service Unavailable', passing.message);
      else reply(socket, '500 Internal Server Error', 'Something went wrong on our side.');
    });
  }
  socket.on('data', readHead);
}

/** A bare TCP server, because Node's HTTP parser takes an encoder's endless body for junk. */
export async function openLivePort(hub: Hub, lease: Lease) {
  const { host, port } = hub.platform.config.live;
  const sockets = new Set<Socket>();
  const server = createServer(
    { keepAlive: true, keepAliveInitialDelay: 30 * SECOND_MS },
    (socket) => {
      sockets.add(socket.once('close', () => sockets.delete(socket)));
      greet(hub, lease, socket);
    },
  );
  await once(server.listen({ host, port, backlog: 4096 }), 'listening');
  server.on('error', (err) =>
    hub.platform.log.error({ err }, 'The live port could not take a connection'),
  );

  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
      await once(server, 'close');
    },
  };
}
