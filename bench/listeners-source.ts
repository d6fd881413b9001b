import { once } from 'node:events';
import { connect } from 'node:net';
import { bodyOf, type Caller } from '../tests/support/api-caller.ts';
import { createProgram } from '../tests/support/api-content.ts';
import { mp3File } from '../tests/support/audio.ts';
import { until } from '../tests/support/server.ts';

export const BYTES_PER_MS = 16;
const FRAME_MS = 26;
/** Sent at once, so that the first listener gets the burst of a show that is under way. */
const HEAD_START_MS = 5000;

/** Sends a 128 kb/s MP3 in real time, a frame or so at once as encoders do. */
export async function broadcast(key: { port: number; mount: string; password: string }) {
  const audio = await mp3File({ seconds: 60, header: 'none' });
  const socket = connect({ port: key.port, host: '127.0.0.1', noDelay: true });
  socket.write(
    `PUT ${key.mount} HTTP/1.1\r\nAuthorization: Basic ${btoa(`source:${key.password}`)}\r\n` +
      'Content-Type: audio/mpeg\r\n\r\n',
  );
  const answer = String(await once(socket, 'data'));
  if (!answer.includes(' 200 ')) throw new Error(`The source was refused: ${answer}`);

  const startMs = performance.now() - HEAD_START_MS;
  let sentBytes = 0;
  const pace = setInterval(() => {
    const dueBytes = Math.floor((performance.now() - startMs) * BYTES_PER_MS);
    while (sentBytes < dueBytes) {
      const piece = audio.subarray(sentBytes % audio.length).subarray(0, dueBytes - sentBytes);
      socket.write(piece);
      sentBytes += piece.length;
    }
  }, FRAME_MS);
  // The source lasts as long as its server.
  socket.on('error', () => undefined).on('close', () => clearInterval(pace));
}

/** Puts a new program on air, and gives its id. */
export async function goOnAir(host: Caller): Promise<string> {
  const { id } = await createProgram(host, { kind: 'radio' });
  await broadcast(bodyOf(await host.post(`/api/programs/${id}/stream-key`)));
  await until('the show', async () => bodyOf(await host.get('/api/live')).sources[0]);
  return id;
}
