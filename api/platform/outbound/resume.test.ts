import { randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSite } from '../../../tests/support/api.ts';
import { startFeedHost } from '../../../tests/support/feed-host.ts';
import { rangedFile } from '../../../tests/support/moving.ts';
import { resumeDownload } from './resume.ts';

const [OLD, NEW] = [randomBytes(30_000), randomBytes(30_000)];
const broken = (bytes, etag = '"1"') => rangedFile(bytes, { etag, dropAfter: () => 12_000 });
const unavailable = (_, response) => response.writeHead(503).end();
const whole = (bytes) => (_, response) => response.end(bytes);
/** With no length and no chunks, only the closing of the connection ends the body. */
const unmeasured = (bytes) => (request) =>
  request.socket.end(Buffer.concat([Buffer.from('HTTP/1.0 200 OK\r\n\r\n'), bytes]));

/** The host gives the answers in turn, and repeats the last. */
async function setUp(answers, settings = {}) {
  const { platform } = await openSite({ FETCH_HOSTS: '127.0.0.1', ...settings });
  const host = await startFeedHost();
  const address = host.serve('/a', (...call) =>
    (answers.length > 1 ? answers.shift() : answers[0])(...call),
  );
  const path = join(platform.scratch.directory, 'a');
  async function fetchAll(options = {}) {
    const { signal } = new AbortController();
    const defaults = { identity: 'a', maxBytes: 40_960, admit: async () => undefined, signal };
    await resumeDownload(platform, address, path, { ...defaults, ...options });
    return readFile(path);
  }
  return { fetchAll, path, asked: () => host.requestsFor('/a').map(({ headers }) => headers) };
}

test('a later call continues the partial file, with Range and If-Range', async () => {
  const { fetchAll, asked } = await setUp([broken(OLD), unavailable, rangedFile(OLD)]);
  await expect(fetchAll()).rejects.toThrow('answered 503');
  expect(await fetchAll()).toEqual(OLD);
  expect(asked().at(-1)).toMatchObject({ range: 'bytes=7904-', 'if-range': '"1"' });
});

const overstated = (_, response) => {
  response.writeHead(200, { 'content-length': 35_000 });
  response.write(OLD, () => setTimeout(() => response.destroy(), 100));
};

test.each([
  ['drops every connection', [broken(NEW)], NEW],
  ['ignores Range', [broken(OLD), whole(OLD)], OLD],
  ['changes the file', [broken(OLD), rangedFile(NEW, { etag: '"2"' })], NEW],
  ['changes the file but not its tag', [broken(OLD), rangedFile(NEW)], NEW],
  ['changes a file that has no tag', [broken(OLD, ''), rangedFile(NEW, { etag: '' })], NEW],
  ['refuses the range', [broken(OLD), (_, answer) => answer.writeHead(416).end(), whole(NEW)], NEW],
  ['overstates the length', [overstated, rangedFile(OLD)], OLD],
  ['states no length and breaks off', [unmeasured(OLD.subarray(0, 9000)), unmeasured(OLD)], OLD],
])('the file is whole from a host that %s', async (_, answers, expected) => {
  const { fetchAll } = await setUp(answers);
  expect((await fetchAll()).equals(expected)).toBe(true);
});

test('a partial file that was damaged, or is of another address, is not continued', async () => {
  const answers = [broken(OLD), unavailable, rangedFile(OLD)];
  const { fetchAll, path, asked } = await setUp(answers);
  await expect(fetchAll()).rejects.toThrow('503');
  await writeFile(path, Buffer.alloc(12_000));
  expect((await fetchAll()).equals(OLD)).toBe(true);
  await fetchAll({ identity: 'b' });
  expect(asked().at(-1).range).toBeUndefined();
});

test('a host that never gets further is given up on', async () => {
  const { fetchAll, asked } = await setUp([(request) => request.socket.destroy()]);
  await expect(fetchAll()).rejects.toThrow('dropped the connection.');
  expect(asked()).toHaveLength(4);
});

test.each([rangedFile, unmeasured])('a file past the limit is refused (%#)', async (serve) => {
  const { fetchAll } = await setUp([serve(Buffer.alloc(50_000))]);
  await expect(fetchAll()).rejects.toThrow('This file is larger than the limit of 40 kB.');
});

test("the disk's reserve is kept", async () => {
  const { fetchAll } = await setUp([rangedFile(OLD)], { DISK_RESERVE_MB: '999999999' });
  await expect(fetchAll()).rejects.toThrow('The server has no room for this file');
});
