import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createEpisode, openSite } from '../../tests/support/api.ts';
import { mp3File } from '../../tests/support/audio.ts';
import {
  episodesOf,
  item,
  registerFeed,
  rss,
  startFeedHost,
} from '../../tests/support/feed-host.ts';
import { audioTypeOf } from './audio-type.ts';

const audio = await mp3File({ seconds: 3 });

const withRanges =
  (file: Buffer, more = {}) =>
  ({ headers }, response) => {
    const isCurrent = (headers['if-range'] ?? '"v1"') === '"v1"';
    const [, from, to] = (isCurrent && /(\d+)-(\d*)/.exec(headers.range ?? '')) || [];
    const [start, end] = [Number(from ?? 0), Math.min(Number(to || Infinity), file.length - 1)];
    if (start >= file.length) return response.writeHead(416).end();
    response.writeHead(from ? 206 : 200, {
      etag: '"v1"',
      'content-length': end - start + 1,
      ...(from && { 'content-range': `bytes ${start}-${end}/${file.length}` }),
      ...more,
    });
    response.end(file.subarray(start, end + 1));
  };

async function openOutsideEpisode(answer, settings = {}) {
  const [site, host] = await Promise.all([openSite(settings), startFeedHost()]);
  const admin = await site.admin();
  const items = [item({ url: host.serve('/pilot.mp3', answer) })];
  const { program_id } = await registerFeed(admin, host.serve('/feed.xml', rss({ items })));
  const [{ id }] = await episodesOf(admin, program_id);
  const path = `/api/episodes/${id}/download`;
  const open = (clientAddress: string, method = 'GET') =>
    site.app.request(path, { method }, { clientAddress });
  return { site, host, admin, program_id, path, open };
}

test("an outside episode comes with our headers, and nothing of the visitor's goes out", async () => {
  const theirs = { 'content-type': 'text/html', 'set-cookie': 'seen=1', link: '</x>; rel=preload' };
  const { admin, host, path } = await openOutsideEpisode(withRanges(audio, theirs));
  const { status, headers, bytes } = await admin.get(`${path}?url=${host.origin}/feed.xml`);
  expect([status, bytes.equals(audio)]).toEqual([200, true]);
  expect(headers).toEqual({
    'cache-control': 'no-store',
    'content-disposition': 'attachment',
    'content-length': String(audio.length),
    'content-security-policy': "default-src 'none'; sandbox",
    'content-type': 'audio/mpeg',
    'cross-origin-resource-policy': 'same-origin',
    etag: '"v1"',
    'x-content-type-options': 'nosniff',
  });
  const sent = Object.keys(host.requestsFor('/pilot.mp3')[0].headers).sort();
  expect(sent).toEqual(['accept', 'accept-encoding', 'connection', 'host', 'user-agent']);
});

test('a range is passed on, and a changed file comes whole', async () => {
  const { admin, path } = await openOutsideEpisode(withRanges(audio));
  const part = await admin.get(path, { range: 'bytes=5000-', 'if-range': '"v1"' });
  expect([part.status, part.bytes.equals(audio.subarray(5000))]).toEqual([206, true]);
  expect(part.headers['content-range']).toBe(`bytes 5000-${audio.length - 1}/${audio.length}`);
  const probe = await admin.get(path, { range: 'bytes=0-0' });
  expect([probe.status, probe.bytes.length]).toEqual([206, 1]);
  const whole = await admin.get(path, { range: 'bytes=5000-', 'if-range': '"v0"' });
  expect([whole.status, whole.bytes.equals(audio)]).toEqual([200, true]);
  expect((await admin.get(path, { range: 'bytes=99999999-' })).status).toBe(416);
});

test('what is not audio is refused, whatever it is called and wherever the range begins', async () => {
  const page = Buffer.from('<!doctype html><h1>This domain is for sale</h1>');
  const { admin, path } = await openOutsideEpisode(
    withRanges(page, { 'content-type': 'audio/mpeg' }),
  );
  for (const headers of [{}, { range: 'bytes=1-' }]) {
    const { status, body } = await admin.get(path, headers);
    expect(status).toBe(415);
    expect(body.detail).toBe("This episode's host sends something that is not audio.");
  }
});

test('a file that is too large, missing, or behind a refused redirect gets its reason', async () => {
  const { admin, host, path } = await openOutsideEpisode((_, response) =>
    response.writeHead(200, { 'content-length': 2 ** 30 + 1 }).write(audio),
  );
  const refusal = async () => (await admin.get(path)).body;
  expect(await refusal()).toMatchObject({
    status: 413,
    detail: 'This episode is larger than the limit of 1 GB.',
  });
  host.serve('/pilot.mp3', '', {}, 404);
  expect(await refusal()).toMatchObject({ status: 502, detail: expect.stringContaining('404') });
  host.redirect('/pilot.mp3', `${host.origin.replace('127.0.0.1', 'localhost')}/other.mp3`);
  expect(await refusal()).toMatchObject({ status: 502 });
  expect(host.requestsFor('/other.mp3')).toEqual([]);
});

test('a host that drops the connection is not taken to have finished', async () => {
  const { open, host } = await openOutsideEpisode((_, response) => response.write(audio));
  const response = await open('127.0.2.1');
  host.close();
  await expect(response.arrayBuffer()).rejects.toThrow();
});

test('four transfers run for one address and 32 in all, and an ended one makes room', async () => {
  const { open } = await openOutsideEpisode((_, response) => response.write(audio));
  expect((await open('127.0.2.0', 'HEAD')).status).toBe(200);
  const running = [];
  for (let count = 0; count < 32; count += 1) running.push(await open(`127.0.2.${count % 8}`));
  expect(new Set(running.map(({ status }) => status))).toEqual(new Set([200]));
  expect((await open('127.0.2.0')).status).toBe(429);
  expect((await open('127.0.2.9')).status).toBe(503);
  await running[0].body.cancel();
  expect((await open('127.0.2.0')).status).toBe(200);
});

test('one address gets 120 an hour', async () => {
  const { open } = await openOutsideEpisode(withRanges(audio.subarray(0, 500)));
  for (let count = 0; count < 120; count += 1)
    expect((await open('127.0.2.1', 'HEAD')).status).toBe(200);
  expect((await open('127.0.2.1')).status).toBe(429);
});

test('turned off, it leaves the host alone, and our own episodes still download', async () => {
  const { admin, host, path } = await openOutsideEpisode(audio, { OUTSIDE_DOWNLOADS: 'off' });
  expect((await admin.get(path)).status).toBe(403);
  expect(host.requestsFor('/pilot.mp3')).toEqual([]);
  expect((await admin.get('/api/site')).body.outside_downloads).toBe(false);
  const { id, audio_path } = await createEpisode(admin);
  expect((await admin.get(`/api/episodes/${id}/download`)).headers.location).toBe(audio_path);
});

test("a suspended podcast's episode is missing, even to an admin", async () => {
  const { admin, path, program_id } = await openOutsideEpisode(audio);
  const suspension = { status: 'suspended', reason: 'Not theirs' };
  await admin.post(`/api/admin/programs/${program_id}/status`, suspension);
  expect((await admin.get(path)).status).toBe(404);
});

test.each([
  ['ID3\x03\0', '', 'audio/mpeg'],
  ['\0\0\0\xff\xfb\x90', 'binary/octet-stream', 'audio/mpeg'],
  ['half a frame\xff\xfb\x90', 'audio/mpeg', 'audio/mpeg'],
  ['\0\0\0\x20ftypM4A ', 'audio/x-m4a', 'audio/mp4'],
  ['\xff\xf1\x50', '', 'audio/aac'],
  ['OggS\0\x02', 'application/ogg', 'audio/ogg'],
  ['RIFF\n\0\0\0WAVE', '', 'audio/wav'],
  ['RIFF\n\0\0\0WEBP', '', undefined],
  ['\0\0\0\x20ftypavif', '', undefined],
  ['\xff\xd8\xff\xe0', 'image/jpeg', undefined],
  ['\xff\xfe<\0', 'audio/mpeg', undefined],
  ['', 'audio/mpeg', undefined],
])('a file that begins %j, sent as "%s", is %s', (head, stated, type) => {
  expect(audioTypeOf(Buffer.from(head, 'latin1'), stated)).toBe(type);
});

test('no page or JSON document passes for audio', () => {
  const text = fc.string({ unit: 'binary' });
  const property = fc.property(fc.constantFrom('<html', '{"key'), text, (start, rest) => {
    expect(audioTypeOf(Buffer.from(start + rest), 'audio/mpeg')).toBeUndefined();
  });
  return fc.assert(property, { seed: 1 });
});
