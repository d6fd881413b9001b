import { connect, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import type { Database } from '../../platform/database/index.ts';
import { SECOND_MS } from '../../platform/units.ts';
import { reply } from '../icecast.ts';
import { findHolder } from './holder.ts';
import type { Lease } from './lease.ts';

const CONNECT_MS = 5 * SECOND_MS;

const turnAway = (socket: Socket) =>
  reply(socket, '503 Service Unavailable', 'The live server is changing. Try again in a moment.');

/** Joins a caller to the holder's port, so that encoders may connect to any live process. */
export async function passOn(db: Database, { address }: Lease, socket: Socket) {
  const { encoder_host: host, encoder_port: port } = (await findHolder(db)) ?? {};
  // Two machines may both announce loopback, and we would then call ourselves without end.
  const isOurOwn = host === address?.encoder_host && port === address?.encoder_port;
  if (!address || !port || isOurOwn) return turnAway(socket);

  const holder = connect({ host, port, timeout: CONNECT_MS, keepAlive: true });
  const onFailure = () => turnAway(socket);
  holder.once('timeout', () => holder.destroy(new Error('No answer.'))).on('error', onFailure);
  holder.once('connect', () => {
    holder.setTimeout(0).off('error', onFailure);
    pipeline(socket, holder, socket, () => holder.destroy());
  });
}
