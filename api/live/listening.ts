import type { Socket } from 'node:net';
import { oneLine } from '../platform/http/fields.ts';
import { STATION, STREAM_TYPES } from './addresses.ts';
import type { Hub } from './hub.ts';
import { ICY_INTERVAL_BYTES } from './protocol/icy.ts';

export function writeHead(socket: Socket, status: string, headers: Record<string, string>) {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${oneLine(value)}\r\n`);
  socket.write(`HTTP/1.0 ${status}\r\n${lines.join('')}\r\n`);
}

/** The program's or the station's stream, if it is on air. */
export function findStream(hub: Hub, programId: string, { wantsTitles }: { wantsTitles: boolean }) {
  const show = programId === STATION ? hub.station.show : hub.shows.get(programId);
  const channel = programId === STATION ? hub.station.channel : show?.channel;
  if (!show || !channel?.format) return undefined;

  // Ogg carries its titles inside the stream.
  const withTitles = wantsTitles && channel.format.codec !== 'opus';
  const headers = {
    'Content-Type': STREAM_TYPES[channel.format.codec],
    'Cache-Control': 'no-cache, no-store',
    'Access-Control-Allow-Origin': '*',
    // The bare socket passes by the front door's headers.
    'X-Content-Type-Options': 'nosniff',
    'Cross-Origin-Resource-Policy': 'cross-origin',
    // Tells nginx to pass each batch on at once.
    'X-Accel-Buffering': 'no',
    ...(withTitles && { 'icy-metaint': String(ICY_INTERVAL_BYTES) }),
  };

  return {
    headers,
    /** Answers on the bare socket: Icecast relays and old players would play chunk framing as audio. */
    play(socket: Socket) {
      writeHead(socket, '200 OK', { ...headers, 'icy-name': show.title, Connection: 'close' });
      channel.add(socket, { withTitles });
    },
  };
}
