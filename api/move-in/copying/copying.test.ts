import { expect, test } from 'vitest';
import { bodyOf, passTime, picture, upload } from '../../../tests/support/api.ts';
import { id3Tag, m4aFile, mp3File, wavFile } from '../../../tests/support/audio.ts';
import { episodesOf, item, registerFeed, rss } from '../../../tests/support/feed-host.ts';
import { audioOf, openShow } from '../../../tests/support/moving.ts';
import { adtsStream } from '../../../tests/support/streams.ts';

const messagesOf = ({ remarks }) =>
  Object.fromEntries(remarks.map(({ title, message }) => [title, message]));

test('audio is typed by its content and kept byte for byte, also with a flaw', async () => {
  const { site, episode, list } = await openShow();
  const Phone = m4aFile({ seconds: 2, moov: 'last' });
  const Torn = (await mp3File({ seconds: 4 })).subarray(0, 32_000);
  const { id, copy } = await list([episode('Phone', Phone), episode('Torn', Torn)]);

  expect(messagesOf(await copy())).toEqual({
    Torn: 'This file is cut off: it should last 0:04 but holds only 0:02. It is kept just as the old host serves it.',
  });
  expect(await audioOf(site, id)).toEqual({ Phone, Torn });
  const types = (await episodesOf(site.guest, id)).map(({ audio_type }) => audio_type);
  expect(types).toEqual(['audio/x-m4a', 'audio/mpeg']);
});

test('WAV is kept beside an MP3 of it, and raw AAC becomes M4A', async () => {
  const { site, episode, list } = await openShow();
  const wav = wavFile({ seconds: 1 });
  const aac = Buffer.concat([id3Tag([['TIT2', 'Raw']]), adtsStream({ seconds: 1 })]);
  const { id, copy } = await list([episode('Wave', wav), episode('Raw', aac)]);
  await copy();

  const episodes = await episodesOf(site.guest, id);
  expect(episodes).toMatchObject([
    { audio_type: 'audio/mpeg', audio_state: 'ready', is_outside: false },
    { audio_type: 'audio/x-m4a', audio_state: 'ready', is_outside: false },
  ]);
  const original = await site.guest.get(episodes[0].audio_path.replace(/e\.mp3$/, '.wav'));
  expect(original.bytes.equals(wav)).toBe(true);
});

test('raw AAC keeps what follows a tag or damage, and is refused if its rate changes', async () => {
  const { site, episode, list } = await openShow();
  const [body, outro] = [adtsStream({ seconds: 20 }), adtsStream({ seconds: 1 })];
  const joined = (title, ...rest) => episode(title, Buffer.concat([body, ...rest]));
  const { id, copy } = await list([
    joined('Clean', outro),
    joined('Stitched', id3Tag([['TIT2', 'Outro']]), outro),
    joined('Damaged', Buffer.alloc(100), outro),
    joined('Mixed', adtsStream({ seconds: 1, sampleRate: 32_000 })),
  ]);
  expect(messagesOf(await copy()).Mixed).toMatch(/^The audio could not be copied\./);

  const [clean, stitched, damaged] = await episodesOf(site.guest, id);
  const frames = (body.length + outro.length) / 372;
  expect(clean.duration_seconds).toBeCloseTo((frames * 1024) / 44_100, 2);
  expect(stitched.duration_seconds).toBe(clean.duration_seconds);
  expect(damaged.duration_seconds).toBeCloseTo(clean.duration_seconds, 1);
});

test('what is not audio fails with its cause, and can be tried again', async () => {
  const { site, host, owner, audio, episode, list } = await openShow();
  const page = '<!doctype html><title>Sign in</title>';
  const { id, path, copy, settle } = await list([
    episode('Page', page),
    item({ title: 'Gone', url: `${host.origin}/Gone.mp3` }),
    episode('Lossless', Buffer.from('fLaC\0\0\0\0')),
  ]);
  const move = await copy();
  expect(move.episodes).toMatchObject({ failed: 3, outside: 3 });
  expect(messagesOf(move)).toEqual({
    Page: 'The audio could not be copied. This file is a web page, not audio.',
    Gone: expect.stringContaining('answered 404 (Not Found)'),
    Lossless:
      "The audio could not be copied. This file's format needs ffmpeg. Ask the admin to install it.",
  });
  expect((await site.files()).filter((file) => !file.includes('cover'))).toEqual([]);

  for (const title of ['Page', 'Gone', 'Lossless']) episode(title);
  await owner.post(`${path}/retry`, { episode_id: move.remarks[0].episode_id });
  expect((await settle()).episodes).toMatchObject({ copied: 1, failed: 2 });
  await owner.post(`${path}/retry`, {});
  expect((await settle()).remarks).toEqual([]);
  expect(await audioOf(site, id)).toEqual({ Page: audio, Gone: audio, Lossless: audio });
});

test('a host that is down is tried five times, at growing intervals', async () => {
  const { host, episode, list } = await openShow();
  const { copy, settle } = await list([
    episode('Down', (_, answer) => answer.writeHead(503).end()),
  ]);
  passTime(0);
  let move = await copy();
  const delays = [];
  while (move.state === 'copying') {
    const delayMs = Date.parse(move.remarks[0].retry_at) - Date.now();
    delays.push(delayMs / 1000);
    passTime(delayMs);
    move = await settle();
  }
  expect(delays).toEqual([10, 60, 300, 1800]);
  expect(move.episodes.failed).toBe(1);
  expect(host.requestsFor('/Down.mp3')).toHaveLength(5);
});

test('art, chapters with their pictures and transcripts are copied, or named as missing', async () => {
  const { site, host, episode, audio, list } = await openShow();
  const art = host.serve('/art.png', await picture(600).png().toBuffer());
  const chapters = { version: '1.2.0', chapters: [{ startTime: 0, title: 'Hello', img: art }] };
  const transcript = (url) => `<podcast:transcript url="${url}" type="text/vtt"/>`;
  const tags = `<itunes:image href="${art}"/>${transcript(host.serve('/t.vtt', 'WEBVTT\n'))}
    <podcast:chapters url="${host.serve('/c.json', JSON.stringify(chapters))}" type="application/json+chapters"/>`;
  const { copy, settle, passHours } = await list([
    episode('Rich', audio, { tags }),
    episode('Poor', audio, { tags: transcript(`${host.origin}/none.vtt`) }),
  ]);
  await site.worker.drain();
  await copy();
  await passHours(2);

  const move = await settle();
  expect(move.episodes).toMatchObject({ copied: 1, failed: 1, outside: 0 });
  expect(messagesOf(move)).toEqual({ Poor: expect.stringContaining('A transcript could not') });
  expect(move.comparison.checks.at(-1)).toMatchObject({ id: 'extras', state: 'warning' });
  const files = site.db.selectFrom('episode_files').select('kind').where('size_bytes', '>', 0);
  expect(await files.orderBy('kind').execute()).toEqual([
    { kind: 'chapter-image' },
    { kind: 'transcript' },
  ]);
});

test('the quota holds when files are larger than the feed said', async () => {
  const { site, episode, list } = await openShow({ MEMBER_QUOTA_MB: '1' });
  const large = await mp3File({ seconds: 40 });
  const { copy } = await list([episode('One', large), episode('Two', large)]);
  const move = await copy();
  expect(move.episodes).toMatchObject({ copied: 1, failed: 1 });
  expect(move.remarks[0].message).toMatch(/do not fit the owner's quota of 1 MB, of which 625/);
  expect((await site.files()).filter((file) => file.includes('audio'))).toHaveLength(1);
});

test('a download that outgrows the quota leaves no partial file', async () => {
  const { site, episode, list } = await openShow({ MEMBER_QUOTA_MB: '1' });
  const unmeasured = (_, response) => response.write(Buffer.alloc(9_000_000), () => response.end());
  const { copy } = await list([episode('Endless', unmeasured)]);
  expect(messagesOf(await copy()).Endless).toContain("do not fit the owner's quota");
  expect((await site.files()).filter((file) => !file.includes('cover'))).toEqual([]);
});

test('an Ogg file that cannot be converted fails at once', async () => {
  const { episode, list } = await openShow();
  const { copy } = await list([episode('Torn', Buffer.from('OggS'.padEnd(500, '\0')))]);
  const move = await copy();
  expect(move.episodes.failed).toBe(1);
  expect(messagesOf(move).Torn).toContain('needs ffmpeg');
});

test('new and re-issued episodes keep arriving, and a new query is no new file', async () => {
  const { site, host, audio, episode, list, publish } = await openShow();
  const { id, copy, passHours } = await list([episode('Same'), episode('Fixed')]);
  await copy();
  const fixed = await mp3File({ seconds: 2 });
  publish([
    episode('New'),
    item({ title: 'Same', url: `${host.origin}/Same.mp3?updated=2` }),
    item({ title: 'Fixed', url: host.serve('/Fixed-2.mp3', fixed) }),
  ]);
  await passHours(2);

  expect(await audioOf(site, id)).toEqual({ New: audio, Same: audio, Fixed: fixed });
  expect(host.requestsFor('/Same.mp3?updated=2')).toEqual([]);
  expect((await site.files()).filter((file) => file.includes('audio'))).toHaveLength(3);
});

test('a copy that comes after the cut-over leaves audio that the team has replaced', async () => {
  const { site, owner, episode, list, publish } = await openShow();
  const { id, path, copy, settle } = await list([episode('Left'), episode('Replaced')]);
  await copy();
  const [late, own] = [await mp3File({ seconds: 2 }), await mp3File({ seconds: 3 })];
  publish(['Left', 'Replaced'].map((title) => episode(`${title}-2`, late, { title })));
  bodyOf(await owner.post(`${path}/cut-over`, { accept_incomplete: true }));
  const paths = {};
  for (const one of await episodesOf(owner, id)) {
    paths[one.title] = `/api/episodes/${one.id}/processing`;
    bodyOf(await owner.get(paths[one.title]));
  }
  bodyOf(
    await owner.post(`${paths.Replaced}/replace`, { upload_id: (await upload(owner, own)).id }),
  );
  await settle();

  expect(await audioOf(site, id)).toEqual({ Left: late, Replaced: own });
  expect(bodyOf(await owner.get(paths.Left)).original.size_bytes).toBe(late.length);
  expect((await site.files()).filter((file) => file.includes('audio'))).toHaveLength(3);
});

test('shows take turns', async () => {
  const { site, host, admin, owner, list, episode } = await openShow();
  const asked = [];
  const missing = (title) =>
    episode(title, (_, response) => (asked.push(title), response.writeHead(404).end()));
  const { path } = await list(Array.from({ length: 12 }, (_, index) => missing(`Long${index}`)));
  const short = await registerFeed(admin, host.serve('/b.xml', rss({ items: [missing('Short')] })));
  bodyOf(await owner.post(path));
  bodyOf(await admin.post(`/api/programs/${short.id}/move-in`));
  await site.worker.drain();
  expect(asked.slice(0, 6)).toContain('Short');
});
