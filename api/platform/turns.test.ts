import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { takeTurns } from './turns.ts';

test('a third run waits until one of two has ended, even by failing', async () => {
  const inTurn = takeTurns(2);
  const gates = [0, 1, 2].map(() => Promise.withResolvers());
  const started: number[] = [];
  const runs = Promise.allSettled(
    gates.map(({ promise }, index) => inTurn(() => (started.push(index), promise))),
  );
  await setImmediate();
  expect(started).toEqual([0, 1]);
  gates[1].reject(new Error('Failed'));
  await setImmediate();
  expect(started).toEqual([0, 1, 2]);
  for (const { resolve } of gates) resolve(null);
  await runs;
});
