import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createEpisode, openSite, setClock } from '../../tests/support/api.ts';
import { m4aFile, mp3File } from '../../tests/support/audio.ts';

const mp3 = await mp3File({ seconds: 2 });
const UPLOADED = 'Tue, 01 Jan 2030 00:00:00 GMT';
const EARLIER = 'Mon, 31 Dec 2029 00:00:00 GMT';

async function publish(audio = mp3) {
  setClock('2030-01-01T00:00:00.500Z');
  const site = await openSite();
  const episode = await createEpisode(await site.member(), { audio });
  const get = (headers) => site.guest.get(episode.audio_path, headers);
  return { site, guest: site.guest, episode, get };
}

test('a listener gets the file as it was uploaded, and HEAD describes it', async () => {
  const { guest, episode, get } = await publish();
  const { status, bytes, headers } = await get();

  expect(status).toBe(200);
  expect(bytes.equals(mp3)).toBe(true);
  expect(headers).toEqual({
    'content-type': 'audio/mpeg',
    'content-length': '32599',
    'accept-ranges': 'bytes',
    'cache-control': 'private, max-age=86400',
    'last-modified': UPLOADED,
    etag: expect.stringMatching(/^"\w+"$/),
  });
  expect(await guest.head(episode.audio_url)).toMatchObject({ status: 200, headers, text: '' });
  expect(await guest.get(`/api/episodes/${episode.id}/audio`)).toMatchObject({
    status: 302,
    headers: { location: episode.audio_path },
  });
});

test('a voice memo is served as M4A with its index first, under no other name', async () => {
  const { guest, episode, get } = await publish(m4aFile({ seconds: 2, moov: 'last' }));
  const { bytes, headers } = await get();

  expect(episode.audio_url).toMatch(/\.m4a$/);
  expect(headers['content-type']).toBe('audio/x-m4a');
  expect(bytes).toEqual(m4aFile({ seconds: 2, moov: 'first' }));
  expect((await guest.get(episode.audio_path.replace('.m4a', '.mp3'))).status).toBe(404);
});

test("a draft's audio is not to be had under a public episode's address", async () => {
  const { site, guest, episode } = await publish();
  const draft = await createEpisode(await site.member('grace'), { status: 'draft' });
  expect((await guest.get(draft.audio_path.replace(draft.id, episode.id))).status).toBe(404);
});

test('a player seeks with ranges', async () => {
  const { get } = await publish();
  for (const [asked, start, end] of [
    ['0-1', 0, 1],
    ['0-', 0, 32_598],
    ['32598-', 32_598, 32_598],
    ['32000-99999', 32_000, 32_598],
    ['-128', 32_471, 32_598],
    ['-99999', 0, 32_598],
  ]) {
    const { status, headers, bytes } = await get({ range: `bytes=${asked}` });
    expect([status, headers['content-range']]).toEqual([206, `bytes ${start}-${end}/32599`]);
    expect(bytes.equals(mp3.subarray(start, end + 1))).toBe(true);
  }
});

test('a range past the end is refused with the size, and an odd one gets it all', async () => {
  const { get } = await publish();
  expect(await get({ range: 'bytes=32599-' })).toMatchObject({
    status: 416,
    headers: { 'content-range': 'bytes */32599' },
  });
  for (const range of ['bytes=0-1,9-10', 'seconds=0-1', 'bytes=a-b', 'nonsense']) {
    expect((await get({ range })).status, range).toBe(200);
  }
});

test('an app revalidates its copy, and resumes only the same file', async () => {
  const { get } = await publish();
  const { etag } = (await get()).headers;
  const range = 'bytes=100-';
  for (const [headers, status] of [
    [{ 'if-none-match': etag }, 304],
    [{ 'if-none-match': `"other", W/${etag}` }, 304],
    [{ 'if-modified-since': UPLOADED }, 304],
    [{ 'if-modified-since': EARLIER }, 200],
    [{ 'if-modified-since': UPLOADED, 'if-none-match': '"other"' }, 200],
    [{ range, 'if-range': etag }, 206],
    [{ range, 'if-range': UPLOADED }, 206],
    [{ range, 'if-range': '"other"' }, 200],
    [{ range, 'if-range': `W/${etag}` }, 200],
    [{ range, 'if-range': EARLIER }, 200],
  ]) {
    expect((await get(headers)).status, JSON.stringify(headers)).toBe(status);
  }
});

test('whatever the range, the bytes are those that the headers describe', async () => {
  const { get } = await publish();
  const edge = fc.oneof(
    fc.nat(40_000),
    fc.constantFrom('', 0, 32_598, 32_599, '9'.repeat(400), '1e3', '1.5', '-1', ' 7', '0x10'),
  );
  const ranges = fc.array(fc.tuple(edge, edge), { maxLength: 2 });
  await fc.assert(
    fc.property(ranges, async (pairs) => {
      const range = `bytes=${pairs.map((pair) => pair.join('-'))}`;
      const { status, headers, bytes } = await get({ range });
      if (status === 416) return;
      const [start, end] = headers['content-range']?.match(/\d+/g).map(Number) ?? [0, 32_598];
      expect(headers['content-length']).toBe(String(bytes.length));
      expect(bytes.equals(mp3.subarray(start, end + 1))).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('each request for audio is announced for counting', async () => {
  const { site, episode, get } = await publish();
  const heard = [];
  site.platform.events.on('audio-request', (request) => heard.push(request));
  await get({ range: 'bytes=0-1', 'user-agent': 'AntennaPod/3' });

  expect(heard).toMatchObject([{ episodeId: episode.id, userAgent: 'AntennaPod/3' }]);
});
