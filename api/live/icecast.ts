// What encoders and relays ask of an Icecast server, answered as they expect it.
import type { Socket } from 'node:net';
import { line } from '../platform/http/fields.ts';
import { listenAddresses, mountOf, programIdOf, STATION, STREAM_TYPES } from './addresses.ts';
import { admit } from './admission.ts';
import type { Hub } from './hub.ts';
import { identifyEncoder } from './keys.ts';
import { findStream, play, writeHead } from './listening.ts';
import { readNowPlaying } from './protocol/metadata.ts';
import { MAX_HEAD_BYTES, type SourceRequest } from './protocol/request.ts';
import { noteRefusal, Refusal } from './refusals.ts';

/** Only a type that is surely wrong is refused here: ffmpeg calls everything audio/mpeg. */
const PLAUSIBLE_TYPE =
  /^(audio\/(x-)?(mpeg|mp3|aacp?|ogg|opus)|application\/(x-)?(ogg|octet-stream))\b/i;
/** What encoders send when nobody has named the stream. */
const UNNAMED = /^(no name|unnamed.*|unspecified.*|untitled)$/i;

const METADATA_UPDATED =
  '<?xml version="1.0"?>\n<iceresponse><message>Metadata update successful</message><return>1</return></iceresponse>\n';

export function reply(socket: Socket, status: string, body: string, type = 'text/plain') {
  if (!socket.writable) return;
  writeHead(socket, status, {
    'Content-Type': `${type}; charset=utf-8`,
    'Content-Length': String(Buffer.byteLength(body)),
    Connection: 'close',
    ...(status.startsWith('401') && { 'WWW-Authenticate': 'Basic realm="Icecast2 Server"' }),
  });
  // Closing on unread audio would reset the connection, and the encoder would never see the answer.
  socket.end(body).resume();
}

async function takeSource(hub: Hub, socket: Socket, request: SourceRequest, password: string) {
  const host = await identifyEncoder(hub.platform.db, request.path, password);
  const type = request.headers.get('content-type');
  if (type && !PLAUSIBLE_TYPE.test(type)) {
    const detail = `An encoder announced ${line(8192).parse(type).slice(0, 60)}. Set it to MP3, AAC or Ogg Opus.`;
    throw new Refusal('unknown-format', host.programId, detail);
  }

  const name = line(255).safeParse(request.headers.get('ice-name')).data;
  const title = name && !UNNAMED.test(name) ? name : undefined;
  const source = await hub.connect({
    host,
    kind: 'encoder',
    title,
    hangUp: () => socket.destroy(),
  });
  if (socket.destroyed) return hub.disconnect(source);

  // Some encoders take "100 Continue" for success, and none of them needs it.
  writeHead(socket, '200 OK', {});
  socket.once('close', () => hub.disconnect(source));
  socket.on('data', (bytes: Buffer) => {
    hub.feed(source, bytes);
    if (source.leadMs === 0) return;
    socket.pause();
    setTimeout(() => socket.resume(), source.leadMs).unref();
  });
  socket.setTimeout(0).resume();
}

async function updateMetadata(
  hub: Hub,
  socket: Socket,
  { query }: SourceRequest,
  password: string,
) {
  const { db } = hub.platform;
  const host = await identifyEncoder(db, query.get('mount')?.toString() ?? '', password);
  await admit(db, host);
  const isOnAir = await hub.setNowPlaying(host.programId, readNowPlaying(query));
  if (isOnAir) reply(socket, '200 OK', METADATA_UPDATED, 'text/xml');
  else reply(socket, '400 Bad Request', 'Source does not exist');
}

/** As in Icecast, `source` is absent for none, an object for one and an array for several. */
function statusJson(hub: Hub): string {
  const sources = [...hub.shows].map(([programId, show]) => ({
    listeners: hub.listenersOf(show),
    listenurl: listenAddresses(hub.platform.config, programId).listen_url,
    server_name: show.title,
    server_type: show.channel.format && STREAM_TYPES[show.channel.format.codec],
    title: show.nowPlaying || undefined,
  }));
  return JSON.stringify({
    icestats: { server_id: 'Skywave', source: sources.length > 1 ? sources : sources[0] },
  });
}

/** The mounts that a relay should carry. They are all public, so it needs no password. */
const streamList = ({ shows, station }: Hub) =>
  [...shows.keys(), ...(station.show ? [STATION] : [])].map((id) => `${mountOf(id)}\r\n`).join('');

async function route(hub: Hub, socket: Socket, request: SourceRequest) {
  const { method, path, headers, credentials } = request;
  const isSource = method === 'PUT' || method === 'SOURCE';
  if (isSource || path === '/admin/metadata') {
    // libshout always asks without credentials first, so this is no failed login.
    if (!credentials)
      return reply(socket, '401 Authentication Required', 'A stream key is needed.');
    return (isSource ? takeSource : updateMetadata)(hub, socket, request, credentials.password);
  }
  // libshout's offer of TLS comes this way, and it goes on in plain text after a 400.
  if (method !== 'GET')
    return reply(socket, '400 Bad Request', 'This port is for encoders and relays.');
  if (path === '/status-json.xsl')
    return reply(socket, '200 OK', statusJson(hub), 'application/json');
  if (path === '/admin/streamlist.txt') return reply(socket, '200 OK', streamList(hub));

  const stream = findStream(hub, programIdOf(path));
  if (!stream) return reply(socket, '404 File Not Found', 'Nothing is on air at this mount.');
  const wantsTitles = headers.get('icy-metadata') === '1';
  // A listener has nothing more to say, and must not keep us reading.
  socket.on('data', () => socket.bytesRead > MAX_HEAD_BYTES && socket.destroy());
  play(stream, socket.setTimeout(0).resume(), { wantsTitles });
}

/** Answers one request. The socket is paused, with any bytes after the head still to be read. */
export async function answer(hub: Hub, socket: Socket, request: SourceRequest) {
  try {
    await route(hub, socket, request);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await noteRefusal(hub.platform.db, error);
    reply(socket, error.reply, error.message);
  }
}
