import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { shareReads } from './shared-read.ts';

test('those who ask during a read share the next one, even if that read fails', async () => {
  const reads = [];
  const ask = shareReads(() => (reads[reads.length] = Promise.withResolvers()).promise);
  const untilRead = async (count) => {
    while (reads.length < count) await nextTurn();
    return reads[count - 1];
  };

  const early = Promise.allSettled([ask(), ask()]);
  const first = await untilRead(1);
  const late = Promise.all([ask(), ask()]);
  first.reject(new Error('Away'));
  (await untilRead(2)).resolve('newer');

  expect((await early).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(await late).toEqual(['newer', 'newer']);
  expect(reads).toHaveLength(2);
});
