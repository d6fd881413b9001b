import { expect, test } from 'vitest';
import { stubCaches } from '../../tests/support/device-stores.ts';
import { markWhole, PIECE_BYTES, writePiece } from '../lib/downloads/pieces.ts';
import { downloadedAudio } from './downloaded-audio.ts';

const ADDRESS = 'https://radio.example/api/episodes/pilot/audio';
const FILE = Buffer.alloc(5_000_000, 'a prime number of bytes');

async function ask(range?: string, { isWhole = true } = {}) {
  stubCaches();
  for (let at = 0; at < FILE.length; at += PIECE_BYTES)
    await writePiece('pilot', at / PIECE_BYTES, FILE.subarray(at, at + PIECE_BYTES));
  if (isWhole) await markWhole('pilot', { sizeBytes: FILE.length, type: 'audio/mpeg' });
  const headers = range ? { range } : {};
  return downloadedAudio('pilot', new Request(`${ADDRESS}?downloaded`, { headers }));
}

test.each([
  ['bytes=0-1', 0, 1],
  ['bytes=524280-524300', 524_280, 524_300],
  ['bytes=0-', 0, 4_194_303],
  ['bytes=4194304-', 4_194_304, 4_999_999],
  ['bytes=4999999-7000000', 4_999_999, 4_999_999],
  ['bytes=-128', 4_999_872, 4_999_999],
  ['bytes=-9000000', 0, 4_194_303],
])('%s gives bytes %i to %i', async (range, start, end) => {
  const answer = await ask(range);
  expect(answer.status).toBe(206);
  expect(answer.headers.get('content-range')).toBe(`bytes ${start}-${end}/5000000`);
  expect(FILE.subarray(start, end + 1).equals(await answer.bytes())).toBe(true);
});

test('a range past the end is refused with the length', async () => {
  const { status, headers } = await ask('bytes=5000000-');
  expect([status, headers.get('content-range')]).toEqual([416, 'bytes */5000000']);
});

test.each([undefined, 'bytes'])('a range of %s gives the whole file', async (range) => {
  const answer = await ask(range);
  expect([answer.status, FILE.equals(await answer.bytes())]).toEqual([200, true]);
});

test('half a download is left to the network', async () => {
  const { status, headers } = await ask('bytes=0-', { isWhole: false });
  expect([status, headers.get('location')]).toEqual([302, ADDRESS]);
});
