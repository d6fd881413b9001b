import type { Socket } from 'node:net';
import type { Codec } from '../frames/index.ts';
import { oneLine } from '../platform/http/fields.ts';
import { STATION, STREAM_TYPES } from './addresses.ts';
import type { Channel } from './channel.ts';
import type { Hub } from './hub.ts';
import { ICY_INTERVAL_BYTES } from './protocol/icy.ts';

export interface Stream {
  name: string;
  codec: Codec;
  channel: Pick<Channel, 'add' | 'title'>;
}

export interface Wishes {
  wantsTitles: boolean;
  /** Set when the listener is another of our processes. */
  relayId?: string;
}

export function writeHead(socket: Socket, status: string, headers: Record<string, string>) {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${oneLine(value)}\r\n`);
  socket.write(`HTTP/1.0 ${status}\r\n${lines.join('')}\r\n`);
}

/** The program's or the station's stream, if this process has it on air. */
export function findStream(hub: Hub, programId: string): Stream | undefined {
  const show = programId === STATION ? hub.station.show : hub.shows.get(programId);
  const channel = hub.channelOf(programId);
  if (!show || !channel?.format) return undefined;
  return { name: show.title, codec: channel.format.codec, channel };
}

/** Ogg carries its titles inside the stream. */
const getsTitles = ({ codec }: Stream, { wantsTitles }: Wishes) => wantsTitles && codec !== 'opus';

export const headersOf = (stream: Stream, wishes: Wishes) => ({
  'Content-Type': STREAM_TYPES[stream.codec],
  'Cache-Control': 'no-cache, no-store',
  'Access-Control-Allow-Origin': '*',
  // The bare socket passes by the front door's headers.
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'cross-origin',
  // Tells nginx to pass each batch on at once.
  'X-Accel-Buffering': 'no',
  ...(getsTitles(stream, wishes) && { 'icy-metaint': String(ICY_INTERVAL_BYTES) }),
});

/** Answers on the bare socket: Icecast relays and old players would play chunk framing as audio. */
export function play(stream: Stream, socket: Socket, wishes: Wishes) {
  const headers = { ...headersOf(stream, wishes), 'icy-name': stream.name, Connection: 'close' };
  writeHead(socket, '200 OK', headers);
  stream.channel.add(socket, { withTitles: getsTitles(stream, wishes), relayId: wishes.relayId });
}
