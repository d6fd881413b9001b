import { fstatSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../tests/support/api.ts';
import { shareOpenFiles } from './open-files.ts';

test('a file stays open until the last of its readers leaves', async () => {
  const [open, path] = [shareOpenFiles(), join(await scratchFolder(), 'audio')];
  writeFileSync(path, 'sound');
  const [first, second] = await Promise.all([open(path), open(path)]);
  expect(second.descriptor).toBe(first.descriptor);

  first[Symbol.dispose]();
  expect(fstatSync(second.descriptor).size).toBe(5);
  second[Symbol.dispose]();
  expect(() => fstatSync(second.descriptor)).toThrow('EBADF');
});

test('a file that was missing is looked for again', async () => {
  const [open, path] = [shareOpenFiles(), join(await scratchFolder(), 'audio')];
  await expect(open(path)).rejects.toThrow('ENOENT');
  writeFileSync(path, 'sound');
  using file = await open(path);
  expect(fstatSync(file.descriptor).size).toBe(5);
});
