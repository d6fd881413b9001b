import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { bodyOf, type Caller } from '../../tests/support/api-caller.ts';
import { createEpisode } from '../../tests/support/api-content.ts';
import { BYTES_PER_MS } from '../listeners-source.ts';

/** Starts the work again as soon as it ends, and gives how often it ran. */
export async function repeat(work: () => Promise<void>, until: AbortSignal) {
  let count = 0;
  for (; !until.aborted; count += 1) await work();
  return count;
}

export async function transcode(admin: Caller, program_id: string, audio: Buffer) {
  const { id } = await createEpisode(admin, { program_id, audio });
  for (let state = 'working'; state !== 'done'; await sleep(500)) {
    ({ state } = bodyOf(await admin.get(`/api/episodes/${id}/processing`)));
    if (state !== 'working' && state !== 'done') throw new Error(`Processing ended as ${state}.`);
  }
  bodyOf(await admin.post('/api/episodes/delete', { id }));
}

export async function importFeed(admin: Caller, feed_url: string) {
  const { id } = bodyOf(await admin.post('/api/podcasts', { feed_url }));
  bodyOf(await admin.delete(`/api/podcasts/${id}`));
}

/** Plays the stream as a player would: there is a gap if the audio in hand ever runs out. */
export async function listen(url: string, until: AbortSignal) {
  const [stream] = await once(get(url), 'response');
  const startedAt = performance.now();
  const heard = { leastInHandMs: Infinity, longestWaitMs: 0 };
  let [bytes, lastAt] = [0, startedAt];
  function note(length: number) {
    const now = performance.now();
    heard.longestWaitMs = Math.max(heard.longestWaitMs, now - lastAt);
    // The first moments are the burst, which is still arriving.
    if (now - startedAt > 400)
      heard.leastInHandMs = Math.min(heard.leastInHandMs, bytes / BYTES_PER_MS - (now - startedAt));
    [bytes, lastAt] = [bytes + length, now];
  }
  stream.on('data', ({ length }: Buffer) => note(length)).on('error', () => undefined);
  await once(until, 'abort');
  note(0);
  stream.destroy();
  return heard;
}
