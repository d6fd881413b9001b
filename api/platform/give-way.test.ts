import { expect, test, vi } from 'vitest';
import { keepLoopBusy } from '../../tests/support/busy-loop.ts';
import { giveWay } from './give-way.ts';

test.each([
  ['the loop has time to spare', (loop) => loop.calmDown()],
  ['it has waited 100 ms', (loop) => loop.passMs(1)],
])('long work waits until %s', async (_, release) => {
  const loop = keepLoopBusy();
  const step = vi.fn();
  const waiting = giveWay().then(step);

  loop.passMs(99);
  await loop.hasHeld(waiting);
  expect(step).not.toHaveBeenCalled();

  release(loop);
  await waiting;
  expect(step).toHaveBeenCalledOnce();
});
