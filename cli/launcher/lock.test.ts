import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { doOnce } from './lock.mjs';
import { scratchFolder } from '../../tests/support/launcher-folder.ts';

vi.mock('./report.mjs');

const never = () => false;

test('of two launchers, one does the work and the other waits for it', async () => {
  const lock = join(scratchFolder(), 'cache/build.lock');
  let runs = 0;
  async function work() {
    await setTimeout(50);
    runs += 1;
  }
  await Promise.all([doOnce(lock, () => runs > 0, work), doOnce(lock, () => runs > 0, work)]);
  expect(runs).toBe(1);
});

test('the lock of a killed launcher is taken over', async () => {
  const lock = join(scratchFolder({ 'build.lock': '' }), 'build.lock');
  utimesSync(lock, 0, 0);
  const work = vi.fn();
  await doOnce(lock, never, work);
  expect(work).toHaveBeenCalledOnce();
});

test('failed work frees the lock', async () => {
  const lock = join(scratchFolder(), 'build.lock');
  await expect(doOnce(lock, never, () => Promise.reject(new Error('no')))).rejects.toThrow('no');
  expect(existsSync(lock)).toBe(false);
});
