import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { passTime } from '../../tests/support/api.ts';
import { framesOf, mp3Stream } from '../../tests/support/streams.ts';
import { Channel } from './channel.ts';

test('a listener who stops reading is dropped, and the other misses nothing', async () => {
  const channel = new Channel();
  const accepted = [];
  const server = createServer((socket) => {
    accepted.push(socket);
    channel.add(socket, { withTitles: false });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const join = async () =>
    (
      await Promise.all([connect(server.address().port, '127.0.0.1'), once(server, 'connection')])
    )[0];
  const [stalled, reading] = [(await join()).pause(), await join()];
  onTestFinished(() => [stalled.destroy(), reading.destroy(), server.close()]);
  let [sentBytes, heardBytes, mostQueuedBytes] = [0, 0, 0];
  reading.on('data', (chunk) => (heardBytes += chunk.length));

  const audio = mp3Stream({ seconds: 4 });
  const frames = framesOf(audio);
  while (channel.listenerCount === 2 && sentBytes < 100e6) {
    channel.send(frames);
    passTime(4000);
    sentBytes += audio.length;
    mostQueuedBytes = Math.max(mostQueuedBytes, accepted[0].writableLength);
    while (heardBytes < sentBytes) await nextTurn();
  }

  expect(accepted.map(({ destroyed }) => destroyed)).toEqual([true, false]);
  expect(mostQueuedBytes).toBeLessThanOrEqual(256 * 1024 + 5 * audio.length);
  expect(heardBytes).toBe(sentBytes);
});
