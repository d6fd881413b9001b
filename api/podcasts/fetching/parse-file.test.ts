import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../tests/support/api.ts';
import { UnreadableError } from '../reader/feed.ts';
import { parseFile } from './parse-file.ts';

const LIST = '<opml><body><outline text="Tides" xmlUrl="https://example.org/feed"/></body></opml>';

async function save(content: string | Buffer) {
  const path = join(await scratchFolder(), 'document');
  await writeFile(path, content);
  return path;
}

test.each([
  ['a small file', 0, LIST],
  ['a large file', 1, LIST.padEnd(70_000)],
  ['a small gzip file', 1, gzipSync(LIST)],
])('%s is parsed in %i other threads', async (_, threadCount, content) => {
  const started = vi.fn();
  process.on('worker', started);
  onTestFinished(() => void process.off('worker', started));

  expect(await parseFile('opml', await save(content), [])).toEqual([
    { url: 'https://example.org/feed', title: 'Tides' },
  ]);
  expect(started).toHaveBeenCalledTimes(threadCount);
});

test('large files that come together are parsed two at a time', async () => {
  const threads = { running: 0, most: 0 };
  function count(worker: Worker) {
    threads.most = Math.max(threads.most, ++threads.running);
    worker.once('exit', () => threads.running--);
  }
  process.on('worker', count);
  onTestFinished(() => void process.off('worker', count));
  const path = await save(LIST.padEnd(70_000));

  await Promise.all([1, 2, 3].map(() => parseFile('opml', path, [])));

  expect(threads.most).toBe(2);
});

test('a refusal in another thread keeps its class and its words', async () => {
  const source = { url: 'https://example.org/chapters', contentType: null };

  await expect(parseFile('chapters', await save(gzipSync('{}')), [source])).rejects.toStrictEqual(
    new UnreadableError('The chapters file has no list named "chapters".'),
  );
});
