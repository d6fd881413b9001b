import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../tests/support/api.ts';
import { folderStorage } from './folder.ts';

test('content that fails halfway leaves the earlier file as it was', async () => {
  const root = await scratchFolder();
  const storage = folderStorage(root);
  await storage.put('key', Readable.from('whole'));
  async function* failing() {
    yield 'half';
    throw new Error('Cut off');
  }

  await expect(storage.put('key', Readable.from(failing()))).rejects.toThrow('Cut off');
  expect(await text(await storage.read('key'))).toBe('whole');
  expect(await readdir(root)).toEqual(['key']);
});

test('content that fails before its first byte fails the call, not the process', async () => {
  const root = await scratchFolder();
  const missing = createReadStream(join(root, 'missing'));

  await expect(folderStorage(root).put('a/b/c/key', missing)).rejects.toThrow('ENOENT');
  expect(await readdir(join(root, 'a/b/c'))).toEqual([]);
});

test('the lost+found of a disk that is mounted as the folder is not looked into', async () => {
  const storage = folderStorage(await scratchFolder());
  await storage.put('lost+found/#12', Readable.from('theirs'));
  await storage.put('audio/one', Readable.from('ours'));

  expect(await Array.fromAsync(storage.list(''), ({ key }) => key)).toEqual(['audio/one']);
});
