import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { Problem } from '../../api/platform/http/problem.ts';
import { failedProcessing } from '../../api/processing/index.ts';
import {
  bodyOf,
  createEpisode,
  createProgram,
  openSite,
  passTime,
  picture,
  scratchFolder,
} from '../support/api.ts';
import { episodesOf } from '../support/feed-host.ts';
import { openShow } from '../support/moving.ts';

const QUIET = '-f lavfi -i anoisesrc=c=pink:a=0.03:d=8:seed=1';
const LOUD = '-f lavfi -i sine=d=8,volume=7 -ac 2';
/** Loud clicks over a quiet voice, which only a limiter lets be raised. */
const PEAKY = '-f lavfi -i aevalsrc=0.03*sin(2000*t)+0.9*lt(mod(t\\,0.5)\\,0.0005):d=8';
const MOVIE = '-f lavfi -i testsrc=size=64x64:rate=5:duration=8';

async function openStudio({ FFMPEG_PATH = 'ffmpeg', is_levelled = true } = {}) {
  const site = await openSite({ FFMPEG_PATH });
  const ada = await site.member();
  const cwd = await scratchFolder();
  const { id: program_id } = await createProgram(ada);
  bodyOf(await ada.post(`/api/programs/${program_id}/sound`, { is_levelled }));

  async function settled(id: string) {
    await site.worker.drain();
    return bodyOf(await ada.get(`/api/episodes/${id}`));
  }

  return {
    site,
    ada,
    cwd,
    settled,
    publish: (audio: Buffer, fields = {}) => createEpisode(ada, { program_id, audio, ...fields }),
    feed: async () => (await site.guest.get(`/programs/${program_id}/feed.xml`)).text,
    make(options: string) {
      execFileSync('ffmpeg', `-v error -y ${options} made`.split(' '), { cwd });
      return readFileSync(join(cwd, 'made'));
    },
    /** What a guest gets, by another meter than the product's. */
    async hear(path: string) {
      writeFileSync(join(cwd, 'heard'), (await site.guest.get(path)).bytes);
      const args = '-i heard -af loudnorm=print_format=json -f null -'.split(' ');
      const log = spawnSync('ffmpeg', args, { cwd }).stderr.toString();
      const { input_i, input_tp } = JSON.parse(log.slice(log.lastIndexOf('{')).split('}')[0] + '}');
      return { lufs: Number(input_i), peakDb: Number(input_tp), hasVideo: log.includes('Video:') };
    },
  };
}

test.each([
  ['MP3', `${QUIET} -b:a 128k -f mp3`],
  ['MP3 with peaks', `${PEAKY} -b:a 128k -f mp3`],
  ['M4A', `${LOUD} -f ipod`],
  ['WAV', `${QUIET} -f wav`],
  ['FLAC', `${QUIET} -ar 96000 -f flac`],
  ['5.1 FLAC', `${QUIET} -ac 6 -f flac`],
  ['ALAC', `${LOUD} -c:a alac -f ipod`],
  ['Vorbis', `${QUIET} -c:a libvorbis -f ogg`],
  ['Opus', `${LOUD} -f opus`],
  ['AIFF', `${QUIET} -ar 22050 -f aiff`],
  ['raw AAC', `${QUIET} -f adts`],
  ["a browser's WebM", `${QUIET} -live 1 -f webm`],
  ['an MP4 video', `${MOVIE} ${QUIET} -c:v mpeg4 -f mp4`],
  ['a Matroska video', `${MOVIE} ${LOUD} -c:v mpeg4 -f matroska`],
])(
  '%s reaches the feed within 1 LU of -16, with a data saver and a waveform',
  async (_, options) => {
    const { site, make, publish, settled, hear, feed } = await openStudio();
    const episode = await settled((await publish(make(options))).id);
    expect(episode).toMatchObject({ audio_state: 'ready', audio_type: 'audio/mpeg' });
    expect(episode.duration_seconds).toBeCloseTo(8, 0);

    const heard = await hear(episode.audio_path);
    expect(Math.abs(heard.lufs + 16)).toBeLessThanOrEqual(1);
    expect(heard.peakDb).toBeLessThan(0);
    expect(heard.hasVideo).toBe(false);
    expect(Math.abs((await hear(episode.data_saver.path)).lufs + 16)).toBeLessThanOrEqual(1.5);
    // Eight seconds at 128 kb/s are 128,000 bytes.
    expect(episode.data_saver.size_bytes).toBeLessThan(36_000);
    expect(await feed()).toContain(`<podcast:source uri="${episode.data_saver.url}"`);
    expect(bodyOf(await site.guest.get(episode.waveform_url)).peaks).toHaveLength(400);
  },
);

test("a video's pictures are never served to guests, and its tags prefill the form", async () => {
  const { site, ada, make, publish, settled } = await openStudio();
  const file = make(`${MOVIE} ${QUIET} -metadata title=Café=日本 -c:v mpeg4 -f mp4`);
  expect(bodyOf(await ada.post('/api/uploads', { file })).tags).toEqual({ title: 'Café=日本' });
  const video = await publish(file);
  expect((await site.guest.get(video.audio_path)).status).toBe(404);
  const { audio_path } = await settled(video.id);
  expect((await site.guest.get(video.audio_path)).headers.location).toBe(audio_path);
  expect((await ada.get(video.audio_path)).bytes.equals(file)).toBe(true);
});

test("a Matroska file's chapters become the episode's", async () => {
  const { ada, cwd, make, publish } = await openStudio();
  const chapter = (start: number, title: string) =>
    `[CHAPTER]\nTIMEBASE=1/1\nSTART=${start}\nEND=${start + 4}\ntitle=${title}\n`;
  writeFileSync(join(cwd, 'list'), `;FFMETADATA1\n${chapter(0, 'Hello')}${chapter(4, 'News')}`);
  const { id } = await publish(make(`${QUIET} -i list -f matroska`));
  expect(bodyOf(await ada.get(`/api/episodes/${id}/chapters`)).data).toMatchObject([
    { start_seconds: 0, title: 'Hello' },
    { start_seconds: 4, title: 'News' },
  ]);
});

test('files that are cut off, silent films and playlists are refused with the cause', async () => {
  const { ada, make } = await openStudio();
  const refusal = async (file: Buffer) => (await ada.post('/api/uploads', { file })).text;
  const flac = make(`${QUIET} -f flac`);
  expect(await refusal(flac.subarray(0, flac.length / 2))).toContain('it should last 0:08');
  expect(await refusal(Buffer.from('fLaC, but not really'))).toMatch(/damaged|no sound/);
  expect(await refusal(make(`${MOVIE} -c:v mpeg4 -f mp4`))).toContain('a silent video');
  expect(await refusal(Buffer.from('#EXTM3U\nepisode.mp3\n'))).toContain('a playlist');
});

test('a trim moves chapters and comments, hides what it cut, and can be undone', async () => {
  const { site, ada, make, publish, settled } = await openStudio({ is_levelled: false });
  const file = make(`${QUIET} -b:a 128k -f mp3`);
  const whole = await settled((await publish(file)).id);
  const { id } = whole;
  const chapters = Object.entries({ Check: 0, Welcome: 1, Talk: 4, Aftermath: 7 });
  const rows = chapters.map(([title, start_seconds]) => ({ episode_id: id, title, start_seconds }));
  await site.db.insertInto('episode_chapters').values(rows).execute();
  const comments = [1, 5].map((at_seconds) => ({ id: `c${at_seconds}`, at_seconds }));
  await site.db
    .insertInto('comments')
    .values(comments.map((one) => ({ ...one, episode_id: id, body: 'Ha', created_at: 1 })))
    .execute();
  const marks = async () => [
    ...bodyOf(await ada.get(`/api/episodes/${id}/chapters`)).data.map(
      ({ title, start_seconds }) => `${start_seconds} ${title}`,
    ),
    ...(await site.db.selectFrom('comments').selectAll().orderBy('id').execute()).map(
      ({ at_seconds }) => at_seconds,
    ),
  ];

  bodyOf(await ada.post(`/api/episodes/${id}/processing`, { start_seconds: 2, end_seconds: 6 }));
  const trimmed = await settled(id);
  expect(trimmed.duration_seconds).toBeCloseTo(4, 0);
  expect(await marks()).toEqual(['0 Welcome', '2 Talk', null, 3]);
  expect((await site.guest.get(whole.audio_path)).headers.location).toBe(trimmed.audio_path);
  const oldSaver = await site.guest.get(whole.data_saver.path);
  expect(oldSaver.headers.location).toBe(trimmed.data_saver.path);

  bodyOf(await ada.post(`/api/episodes/${id}/processing/restore`, {}));
  expect((await settled(id)).audio_path).toBe(whole.audio_path);
  expect((await site.guest.get(whole.audio_path)).bytes.equals(file)).toBe(true);
  expect(await marks()).toEqual(['0 Check', '1 Welcome', '4 Talk', '7 Aftermath', 1, 5]);
  expect((await site.files()).filter((path) => !path.includes('covers'))).toHaveLength(2);
});

test('episodes catch up once ffmpeg is there, and their published bytes stay', async () => {
  const { site, make, publish, settled, hear } = await openStudio({ FFMPEG_PATH: 'no-ffmpeg' });
  const file = make(`${QUIET} -f mp3`);
  const before = await settled((await publish(file)).id);
  expect(before).toMatchObject({ data_saver: null, waveform_url: null });
  site.config.ffmpegPath = 'ffmpeg';
  passTime(6 * 60_000);
  expect((await hear((await settled(before.id)).audio_path)).lufs).toBeCloseTo(-16, 0);
  expect((await site.guest.get(before.audio_path)).bytes.equals(file)).toBe(true);
});

test('a failure shows its reason, and a retry finishes the work', async () => {
  const { site, ada, make, publish, settled } = await openStudio();
  const { id } = await publish(make(`${QUIET} -f aiff`));
  vi.spyOn(site.platform.storage, 'read').mockImplementationOnce(async () => Readable.from('Bad'));
  expect((await settled(id)).audio_state).toBe('failed');
  expect(await failedProcessing(site.db).execute()).toEqual([{ episode_id: id }]);
  const { fault } = bodyOf(await ada.get(`/api/episodes/${id}/processing`));
  expect(fault).toMatch(/^ffmpeg failed: \s*\S/);
  expect(fault).not.toContain(site.config.dataDir);
  bodyOf(await ada.post(`/api/episodes/${id}/processing/retry`));
  expect((await settled(id)).audio_state).toBe('ready');
});

test("an embedded picture takes a generated cover's place, and silence is left alone", async () => {
  const { cwd, make, publish, settled } = await openStudio();
  await picture(600).jpeg().toFile(join(cwd, 'art.jpg'));
  const silence = '-f lavfi -i anullsrc=d=3 -i art.jpg -map 0 -map 1 -c:v copy -f mp3';
  const { id, audio_path } = await publish(make(silence));
  expect(await settled(id)).toMatchObject({ has_own_cover: true, audio_path });
});

test('an M4A with a long index stays in the feed, and the site plays an MP3 of it', async () => {
  const { make, publish, settled } = await openStudio({ is_levelled: false });
  const long = make('-f lavfi -i anullsrc=r=96000:cl=mono:d=2 -moov_size 70000 -f ipod');
  const episode = await settled((await publish(long)).id);
  expect(episode.audio_path).toMatch(/\.m4a$/);
  expect(episode.play_path).toMatch(/\.mp3$/);
});

test('a trim takes its words out of the transcript and search, until it is undone', async () => {
  const { site, ada, make, publish, settled } = await openStudio({ is_levelled: false });
  const { id } = await publish(make(`${QUIET} -f mp3`));
  const path = `/api/episodes/${id}`;
  const srt =
    '1\n00:00:00,000 --> 00:00:02,000\nGossip.\n\n2\n00:00:04,000 --> 00:00:06,000\nTides.\n';
  const { files } = bodyOf(await ada.post(`${path}/transcript`, { file: Buffer.from(srt) }));
  async function after(call: string, body: object) {
    bodyOf(await ada.post(`${path}/${call}`, body));
    await settled(id);
    passTime(6000);
    await settled(id);
    const { cues } = bodyOf(await site.guest.get(`${path}/transcript`));
    const { data } = bodyOf(await site.guest.get('/api/search?q=gossip'));
    const { status } = await site.guest.get(files[0].url);
    return [cues.map((cue) => `${cue.start_seconds} ${cue.text}`).join(), data.length, status];
  }

  await settled(id);
  expect(await after('processing', { start_seconds: 3 })).toEqual(['1 Tides.', 0, 404]);
  expect(await after('processing', { start_seconds: 2 })).toEqual(['2 Tides.', 0, 404]);
  expect(await after('processing/restore', {})).toEqual(['0 Gossip. Tides.', 1, 200]);
  expect((await site.files()).filter((file) => file.includes('files'))).toHaveLength(1);
});

test('levelling on and off keeps the version before, and no older one', async () => {
  const { site, ada, make, publish, settled } = await openStudio();
  const { id } = await publish(make(`${QUIET} -b:a 128k -f mp3`));
  const versions = [await settled(id)];
  for (const is_levelled of [false, true, false]) {
    bodyOf(await ada.post(`/api/episodes/${id}/processing`, { is_levelled }));
    versions.push(await settled(id));
  }
  const statuses = versions.map(
    async ({ audio_path }) => (await site.guest.get(audio_path)).status,
  );
  expect(await Promise.all(statuses)).toEqual([302, 200, 200, 200]);
  // The original and one edition, each with a data saver.
  expect((await site.files()).filter((path) => !path.includes('covers'))).toHaveLength(4);
});

test('a full disk pauses the catching up, and fails no episode', async () => {
  const { site, make, publish, settled } = await openStudio({ FFMPEG_PATH: 'no-ffmpeg' });
  const { id } = await settled((await publish(make(`${QUIET} -f mp3`))).id);
  site.config.ffmpegPath = 'ffmpeg';
  vi.spyOn(site.platform.scratch, 'requireRoom').mockRejectedValueOnce(new Problem(507, 'No room'));
  passTime(6 * 60_000);
  expect((await settled(id)).waveform_url).toBeNull();
  passTime(6 * 60_000);
  expect((await settled(id)).waveform_url).toContain('/waveform');
});

test('the list of formats grows with ffmpeg', async () => {
  async function formatsWith(FFMPEG_PATH) {
    const member = await (await openSite({ FFMPEG_PATH })).member();
    return bodyOf(await member.get('/api/uploads/formats')).data.join();
  }

  expect(await formatsWith('no-ffmpeg')).toBe('MP3,M4A,WAV');
  expect(await formatsWith('ffmpeg')).toBe('MP3,M4A,WAV,FLAC,ALAC,Ogg,Opus,AIFF,video');
});

test('a show with FLAC and WebM episodes moves in, and listeners get MP3s', async () => {
  const { make } = await openStudio();
  const { site, episode, list } = await openShow({ FFMPEG_PATH: 'ffmpeg' });
  const { id, copy } = await list([
    episode('Lossless', make(`${QUIET} -f flac`)),
    episode('Web', make(`${QUIET} -c:a libopus -f webm`)),
  ]);
  await copy();

  const moved = { audio_type: 'audio/mpeg', audio_state: 'ready', is_outside: false };
  expect(await episodesOf(site.guest, id)).toMatchObject([moved, moved]);
});
