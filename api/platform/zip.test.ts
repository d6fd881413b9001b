import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { zipStream } from './zip.ts';

async function* endlessFiles(opened) {
  for (;;) {
    const content = new Readable({ read: () => content.push(Buffer.alloc(65_536)) });
    opened.push(content);
    yield await Promise.resolve({ path: `${opened.length}.mp3`, content, compress: false });
  }
}

test('one file is open at a time, and is closed when the reader leaves', async () => {
  const opened = [];
  let sizeBytes = 0;
  for await (const chunk of zipStream(endlessFiles(opened))) {
    if ((sizeBytes += chunk.length) > 1_000_000) break;
  }
  await expect.poll(() => opened.map(({ destroyed }) => destroyed)).toEqual([true]);
});

test('a file that fails breaks the download, rather than ending it short', async () => {
  const opened = [];
  const zip = zipStream(endlessFiles(opened));
  zip.once('readable', () => opened[0].destroy(new Error('Bad sector')));
  await expect(buffer(zip)).rejects.toThrow('Bad sector');
});
