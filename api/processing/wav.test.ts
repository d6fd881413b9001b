import { Readable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { createEpisode, openSite, passTime } from '../../tests/support/api.ts';
import { wavFile } from '../../tests/support/audio.ts';
import { HOUR_MS } from '../platform/units.ts';

async function publishWav() {
  const site = await openSite();
  const ada = await site.member();
  const wav = await createEpisode(ada, { audio: wavFile({ seconds: 1 }) });
  return {
    site,
    ada,
    wav,
    current: async () => (await site.guest.get(`/api/episodes/${wav.id}`)).body,
    feed: async () => (await site.guest.get(`/programs/${wav.program_id}/feed.xml`)).text,
    audioFiles: async () => (await site.files()).filter((path) => !path.includes('covers')),
  };
}

/** Runs `action` right after the MP3 has been stored. */
function afterStoring({ platform: { storage } }, action) {
  const { put } = storage;
  vi.spyOn(storage, 'put').mockImplementationOnce(async (key, content) => {
    const sizeBytes = await put(key, content);
    await action();
    return sizeBytes;
  });
}

test('a WAV episode plays at once, and joins the feed as an MP3', async () => {
  const { site, ada, wav, current, feed } = await publishWav();
  expect(wav).toMatchObject({ audio_state: 'encoding', audio_type: 'audio/wav' });
  expect((await site.guest.get(wav.audio_path)).bytes).toHaveLength(176_444);
  expect(await feed()).not.toContain('<item>');

  await site.worker.drain();
  const mp3 = await current();
  expect(mp3).toMatchObject({ audio_state: 'ready', audio_type: 'audio/mpeg', guid: wav.guid });
  expect(mp3.duration_seconds).toBeCloseTo(1, 0);
  expect((await site.guest.get(mp3.audio_path)).bytes).toHaveLength(mp3.audio_size_bytes);
  expect(await feed()).toContain(`<enclosure url="${mp3.audio_url}"`);
  expect((await site.guest.head(wav.audio_path)).status).toBe(200);
  expect((await ada.get('/api/user/storage')).body.used_bytes).toBe(176_444);
});

test('an episode deleted while it is encoded leaves no audio', async () => {
  const { site, ada, wav, audioFiles } = await publishWav();
  afterStoring(site, () => ada.post('/api/episodes/delete', { id: wav.id }));
  await site.worker.drain();
  expect(await audioFiles()).toEqual([]);
});

test('an episode deleted after an interrupted encoding leaves no audio', async () => {
  const { site, ada, wav, audioFiles } = await publishWav();
  afterStoring(site, () => Promise.reject(new Error('Power cut')));
  await site.worker.drain();
  await ada.post('/api/episodes/delete', { id: wav.id });
  await site.worker.drain();
  expect(await audioFiles()).toEqual([]);
});

test('a creator sees when the encoding has failed for good', async () => {
  const { site, current, audioFiles } = await publishWav();
  vi.spyOn(site.platform.storage, 'read').mockImplementation(async () => Readable.from('Damaged'));
  for (let attempt = 0; attempt < 6; attempt += 1) {
    await site.worker.drain();
    passTime(2 * HOUR_MS);
  }
  expect((await current()).audio_state).toBe('failed');
  expect(await audioFiles()).toHaveLength(1);
});
