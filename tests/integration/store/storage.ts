import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import pMap from 'p-map';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseConfig } from '../../../api/platform/config.ts';
import { measure, openStorage } from '../../../api/platform/storage/index.ts';
import { MB } from '../../../api/platform/units.ts';
import { scratchFolder } from '../../support/api.ts';
import { openFlakyLink } from '../../support/flaky-link.ts';

const openFolder = async () => openStorage(parseConfig({ DATA_DIR: await scratchFolder() }));

const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
const keysOf = async (storage, under = '') =>
  (await Array.fromAsync(storage.list(under), ({ key }) => key)).sort();
const LARGE = randomBytes(17 * MB);

export function testStorage(getStore) {
  const openBucket = (settings = {}, log?) =>
    openStorage(parseConfig({ ...getStore().settingsUnder(randomUUID()), ...settings }), log);

  describe.each([
    ['a folder', openFolder],
    ['a bucket', openBucket],
  ])('%s', (_, open) => {
    test('gives back what was put, whole or by range', async () => {
      const storage = await open();
      expect(await storage.put('a/über & (more)+.txt', Readable.from(['0123', '456789']))).toBe(10);

      const key = 'a/über & (more)+.txt';
      expect(await text(await storage.read(key))).toBe('0123456789');
      expect(await text(await storage.read(key, { start: 2, end: 4 }))).toBe('234');
      expect(await storage.stat(key)).toEqual({
        sizeBytes: 10,
        modifiedAt: expect.closeTo(Date.now(), -6),
      });
      expect(await keysOf(storage)).toEqual([key]);
    });

    test.each([0, 8 * MB, 17 * MB])('keeps %i bytes of a length it was not told', async (size) => {
      const storage = await open();
      const content = LARGE.subarray(0, size);
      const pieces = [content.subarray(0, 1000), content.subarray(1000)];

      expect(await storage.put('key', Readable.from(pieces))).toBe(size);
      expect(digest(await buffer(await storage.read('key')))).toBe(digest(content));
    });

    test('has no key that was not put', async () => {
      const storage = await open();
      await expect(storage.read('missing')).rejects.toMatchObject({ code: 'ENOENT' });
      await expect(storage.stat('missing')).rejects.toMatchObject({ code: 'ENOENT' });
      await storage.remove('missing');
      expect(await keysOf(storage)).toEqual([]);
    });

    test.each([4, 9 * MB])('keeps the earlier file when content fails at byte %i', async (size) => {
      const storage = await open();
      await storage.put('key', Readable.from('whole'));
      async function* failing() {
        yield LARGE.subarray(0, size);
        throw new Error('Cut off');
      }

      await expect(storage.put('key', Readable.from(failing()))).rejects.toThrow('Cut off');
      await expect(storage.put('key', createReadStream('/missing'))).rejects.toThrow('ENOENT');
      expect(await text(await storage.read('key'))).toBe('whole');
      expect(await keysOf(storage)).toEqual(['key']);
    });

    test('keeps one of two files that are put under one key at once', async () => {
      const storage = await open();
      const put = (letter) => storage.put('key', Readable.from(Array(50).fill(letter)));

      expect(await Promise.all([put('a'), put('b')])).toEqual([50, 50]);
      expect(await text(await storage.read('key'))).toMatch(/^(a{50}|b{50})$/);
    });

    test('lists and removes what is under a key, and not what merely starts like it', async () => {
      const storage = await open();
      for (const key of ['c/1/a', 'c/1/b', 'c/12/a', 'd/1', 'd/1e']) {
        await storage.put(key, Readable.from('four'));
      }

      expect(await keysOf(storage, 'c/1')).toEqual(['c/1/a', 'c/1/b']);
      expect(await keysOf(storage, 'd/1')).toEqual(['d/1']);
      expect(await measure(storage, 'c/')).toBe(12);
      await storage.remove('c/1');
      await storage.remove('d/1');
      expect(await keysOf(storage)).toEqual(['c/12/a', 'd/1e']);
    });

    test('lists more keys than fit a page', async () => {
      const storage = await open();
      const keys = Array.from({ length: 1010 }, (_, index) => `many/${index}`).sort();
      await pMap(keys, (key) => storage.put(key, Readable.from([])), { concurrency: 16 });

      expect(await keysOf(storage, 'many')).toEqual(keys);
    });

    test.each([
      ['spares a recent', -60_000, 'fulfilled', ['done', 'slow']],
      ['removes an old', 60_000, 'rejected', ['done']],
    ])('%s write that has not finished', async (_, offsetMs, status, keys) => {
      const storage = await open();
      await storage.put('done', Readable.from('whole'));
      async function* interrupted() {
        // Enough pieces that the first has been stored by the time the last is asked for.
        for (let at = 0; at < 12; at += 1) yield LARGE.subarray(at * MB, (at + 1) * MB);
        expect(await keysOf(storage)).toEqual(['done']);
        await storage.removeUnfinished(Date.now() + offsetMs);
      }

      const content = Readable.from(interrupted(), { objectMode: false });
      expect(await Promise.allSettled([storage.put('slow', content)])).toMatchObject([{ status }]);
      expect(await keysOf(storage)).toEqual(keys);
    });
  });

  test.each([
    [{ S3_SECRET_KEY: 'a-wrong-secret' }, 'SignatureDoesNotMatch'],
    [{ S3_ACCESS_KEY: 'a-wrong-key' }, 'InvalidAccessKeyId'],
  ])('a store that refuses %o is named as the cause, with no secret', async (wrong, code) => {
    const log = { error: vi.fn() };
    const storage = await openBucket(wrong, log);

    await expect(storage.read('key')).rejects.toMatchObject({
      status: 503,
      message: `The media store refused the request (${code}). The admin should check its settings.`,
    });
    expect(log.error.mock.calls).toEqual([
      [
        {
          method: 'GET',
          key: 'key',
          cause: `The store answered with ${code}.`,
          err: expect.any(Error),
        },
        'The media store at S3_URL failed',
      ],
    ]);
  });

  test('a bucket that does not exist is not taken for a missing file', async () => {
    const storage = await openBucket({ S3_URL: `${getStore().origin}/mistyped` });
    await expect(storage.read('key')).rejects.toThrow('(NoSuchBucket)');
  });

  test('a store that goes away gives a clear error, and a paused read goes on when it is back', async () => {
    const link = await openFlakyLink(Number(new URL(getStore().origin).port));
    onTestFinished(link.close);
    const storage = await openBucket({ S3_URL: `${link.origin}/skywave/${randomUUID()}` });
    await storage.put('key', Readable.from(LARGE));
    const paused = await storage.read('key');

    link.cut();
    await expect(storage.put('other', Readable.from('text'))).rejects.toMatchObject({
      status: 503,
      message: 'The media store is not available. Try again in a moment.',
    });
    link.mend();
    expect(digest(await buffer(paused))).toBe(digest(LARGE));
    expect(await keysOf(storage)).toEqual(['key']);
  });
}
