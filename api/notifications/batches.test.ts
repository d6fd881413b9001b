import { expect, test } from 'vitest';
import { keepLoopBusy } from '../../tests/support/busy-loop.ts';
import { inBatches } from './batches.ts';

test('the next batch waits while requests keep the loop busy', async () => {
  const loop = keepLoopBusy();
  let count = 0;
  const work = inBatches(new AbortController().signal, async () => (count += 1) < 3);

  await loop.hasHeld(work);
  expect(count).toBe(1);

  loop.calmDown();
  await work;
  expect(count).toBe(3);
});
