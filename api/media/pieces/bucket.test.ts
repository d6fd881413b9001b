import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { openSite } from '../../../tests/support/api.ts';
import { sweepPieces } from './bucket.ts';

test("the sweep takes a forgotten upload's pieces, and not a station's own files beside them", async () => {
  const site = await openSite();
  const keys = ['pieces/1kamqhb0i4agbkol1s9f/0-4', 'pieces/1990/1-2', 'pieces/sonata.mp3'];
  for (const key of keys) await site.platform.storage.put(key, Readable.from('left'));

  await sweepPieces(site.platform);

  expect(await site.files()).toEqual(['media/pieces/1990/1-2', 'media/pieces/sonata.mp3']);
});
