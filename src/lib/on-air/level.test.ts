import { expect, test } from 'vitest';
import { nextLevel, SILENCE } from './level.ts';

const after = (...peaks) =>
  peaks.reduce((level, peak) => nextLevel(level, { peak, sampleRate: 44_100 }), SILENCE);

test('the meter rises at once, falls slowly and warns of clipping for two seconds', () => {
  expect(after(0)).toEqual({ decibels: -60, warningSeconds: 0 });
  expect(after(0.1)).toEqual({ decibels: -20, warningSeconds: 0 });
  expect(after(1.4)).toEqual({ decibels: 0, warningSeconds: 2 });
  expect(after(1, ...Array(19).fill(0)).decibels).toBeCloseTo(-23.8, 1);
  expect(after(1, ...Array(39).fill(0.5)).warningSeconds).toBe(0);
});
