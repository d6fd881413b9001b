import { expect, test, vi } from 'vitest';
import { bodyOf, createEpisode, openSite, passTime, upload } from '../../tests/support/api.ts';
import { mp3File, wavFile } from '../../tests/support/audio.ts';

async function publish(audio?: Buffer, fields = {}) {
  const site = await openSite();
  const ada = await site.member();
  const first = await createEpisode(ada, { audio, ...fields });
  const path = `/api/episodes/${first.id}`;
  const replace = async (file: Buffer) =>
    bodyOf(
      await ada.post(`${path}/processing/replace`, { upload_id: (await upload(ada, file)).id }),
    );
  return { site, ada, first, path, replace, current: async () => bodyOf(await ada.get(path)) };
}

test('replaced audio keeps its guid, and the old address leads guests to the new', async () => {
  const { site, ada, first, path, replace, current } = await publish();
  const { replaced } = await replace(await mp3File({ seconds: 3 }));
  const second = await current();
  expect(second.guid).toBe(first.guid);
  expect(second.duration_seconds).toBeCloseTo(3, 0);
  expect((await site.guest.get(first.audio_path)).headers.location).toBe(second.audio_path);
  expect((await ada.get(first.audio_path)).status).toBe(200);

  bodyOf(await ada.post(`${path}/processing/restore`, { original_id: replaced[0].id }));
  expect((await site.guest.get(first.audio_path)).status).toBe(200);
  expect((await site.guest.get(second.audio_path)).headers.location).toBe(first.audio_path);
});

test('an episode keeps its audio until a WAV that replaces it is encoded', async () => {
  const { site, first, replace, current } = await publish();
  const { original } = await replace(wavFile({ seconds: 1 }));
  expect((await current()).audio_path).toBe(first.audio_path);
  await site.worker.drain();
  expect((await current()).duration_seconds).toBeCloseTo(1, 0);
  expect((await site.guest.get(original.path)).status).toBe(302);
});

const tag = Buffer.concat([Buffer.from('ID3\x03\0\0\0\x08\0\0', 'latin1'), Buffer.alloc(131_072)]);

test("the site's player gets an MP3 without its heavy tag", async () => {
  const sound = await mp3File({ seconds: 2 });
  const { site, first } = await publish(Buffer.concat([tag, sound]));
  expect((await site.guest.get(first.audio_path)).bytes).toHaveLength(131_082 + sound.length);
  expect((await site.guest.get(first.play_path)).bytes.equals(sound)).toBe(true);
  const part = await site.guest.get(first.play_path, { range: 'bytes=100-199' });
  expect(part.bytes).toEqual(sound.subarray(100, 200));
});

test('with no ffmpeg, what needs it says so', async () => {
  const { ada, path } = await publish();
  const trim = await ada.post(`${path}/processing`, { start_seconds: 0.5 });
  expect([trim.status, trim.text]).toEqual([409, expect.stringContaining('need ffmpeg')]);
  const flac = await ada.post('/api/uploads', { file: Buffer.from('fLaC\0\0\0\0') });
  expect([flac.status, flac.text]).toEqual([415, expect.stringContaining('install ffmpeg')]);
});

test('a trim must keep a second, and an original must be the own', async () => {
  const { ada, path } = await publish();
  expect((await ada.post(`${path}/processing`, { start_seconds: 9 })).status).toBe(422);
  expect((await ada.post(`${path}/processing/restore`, { original_id: 'x' })).status).toBe(422);
});

test('an episode from before processing is taken up with its file unchanged', async () => {
  const { site, first, current } = await publish();
  await site.db.deleteFrom('episode_audio').execute();
  passTime(6 * 60_000);
  await site.worker.drain();
  expect(await site.db.selectFrom('episode_audio').select('state').execute()).toEqual([
    { state: 'needs-ffmpeg' },
  ]);
  expect((await current()).audio_path).toBe(first.audio_path);
});

test('an episode from before headers were measured starts behind its tag, with no ffmpeg', async () => {
  const sound = await mp3File({ seconds: 2 });
  const { site, current } = await publish(Buffer.concat([tag, sound]));
  await site.db.deleteFrom('episode_audio').execute();
  await site.db.deleteFrom('audio_assets').where('role', '=', 'rendition').execute();
  await site.db.updateTable('audio_assets').set({ header_bytes: 0 }).execute();
  await site.worker.drain();
  expect((await site.guest.get((await current()).play_path)).bytes.equals(sound)).toBe(true);
});

test("an admin's retry of a job that gave up processes the audio", async () => {
  const { site, current } = await publish(wavFile({ seconds: 1 }));
  const read = vi.spyOn(site.platform.storage, 'read').mockRejectedValue(new Error('Disk gone'));
  const job = site.db.updateTable('jobs').where('kind', '=', 'processing.episode');
  await job.set({ attempts: 5 }).execute();
  await site.worker.drain();
  expect((await current()).audio_state).toBe('failed');

  read.mockRestore();
  bodyOf(await (await site.admin()).post('/api/admin/jobs/retry'));
  await site.worker.drain();
  expect((await current()).audio_state).toBe('ready');
});

test('what a killed process was making is swept after a day', async () => {
  const { site, first } = await publish();
  const facts = { format: 'mp3', size_bytes: 1, duration_seconds: 1, created_at: Date.now() };
  const half = { ...facts, id: 'half', episode_id: first.id, role: 'edition', access: 'making' };
  await site.db.insertInto('audio_assets').values(half).execute();
  const countAfter = async (hours: number) => {
    passTime(hours * 3_600_000);
    await site.worker.drain();
    return (await site.db.selectFrom('audio_assets').select('id').execute()).length;
  };
  expect([await countAfter(23), await countAfter(2)]).toEqual([2, 1]);
});

test("an admin's changes to another's audio, chapters and transcript are audited", async () => {
  const { site, ada, first, path } = await publish();
  const root = await site.admin();
  for (const member of [ada, root]) {
    const { id: upload_id } = await upload(member, await mp3File({ seconds: 2 }));
    bodyOf(await member.post(`${path}/processing/replace`, { upload_id }));
    bodyOf(await member.post(`${path}/chapters`, { chapters: [] }));
    bodyOf(await member.delete(`${path}/transcript`));
    bodyOf(await member.post(`/api/programs/${first.program_id}/sound`, { is_levelled: true }));
  }
  const { data } = bodyOf(await root.get('/api/admin/audit'));
  expect(data.map(({ kind, detail }) => `${kind}: ${detail}`).sort()).toEqual([
    'episode.edit: Audio replaced',
    'episode.edit: Chapters',
    'episode.edit: Transcript removed',
    'program.edit: Loudness',
  ]);
});
