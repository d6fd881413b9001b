// Encoders and listeners that speak the Icecast protocol over a real socket.
import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { bodyOf, createProgram, openSite } from './api.ts';

export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: 15_000, interval: 25 });

/** Sends the bytes, and gives the connection once the answer's head has come. */
export async function call(port: number, request: string | Buffer) {
  const socket = connect(port, '127.0.0.1').on('error', () => undefined);
  onTestFinished(() => void socket.destroy());
  const chunks: Buffer[] = [];
  const closed = new Promise((resolve) =>
    socket.on('data', (chunk) => chunks.push(chunk)).on('close', resolve),
  );
  socket.write(request);
  while (!Buffer.concat(chunks).includes('\r\n\r\n')) await once(socket, 'data');

  const headBytes = Buffer.concat(chunks).indexOf('\r\n\r\n');
  const head = Buffer.concat(chunks).toString('utf8', 0, headBytes);
  const body = () => Buffer.concat(chunks).subarray(headBytes + 4);
  return { socket, closed, head, status: head.split('\r\n')[0]?.replace(/^\S+ /, ''), body };
}

export const basic = (password: string) => `Authorization: Basic ${btoa(`source:${password}`)}`;

export const encoder = ({ port, mount, password }, ...headers: string[]) =>
  call(port, [`PUT ${mount} HTTP/1.1`, basic(password), ...headers, '', ''].join('\r\n'));

export const listener = (port: number, path: string, ...headers: string[]) =>
  call(port, [`GET ${path} HTTP/1.0`, ...headers, '', ''].join('\r\n'));

/** A site with its live port open, and one radio program whose owner has a stream key. */
export async function openRadio(settings = {}) {
  const site = await openSite({ LIVE_PORT: '0', FFMPEG_PATH: 'no-ffmpeg-here', ...settings });
  const port = await site.live.listen();
  await site.live.start();
  const owner = await site.member('ada');
  const sources = async () => bodyOf(await site.guest.get('/api/live')).sources;

  async function addProgram(title: string) {
    const program = await createProgram(owner, { title, kind: 'radio' });
    return { program, key: bodyOf(await owner.post(`/api/programs/${program.id}/stream-key`)) };
  }

  /** Connects, sends the audio, and waits until the program is on air. */
  async function goLive(key, audio: Buffer, ...headers: string[]) {
    const connection = await encoder(key, ...headers);
    connection.socket.write(audio);
    const broadcast = await eventually(async () => {
      const found = (await sources()).find(
        ({ program_id, state }) => `/${program_id}` === key.mount && state === 'live',
      );
      if (!found) throw new Error(`Not on air after "${connection.status}".`);
      return found;
    });
    return { ...connection, broadcast };
  }

  return { site, port, owner, sources, addProgram, goLive, ...(await addProgram('Night Shift')) };
}
