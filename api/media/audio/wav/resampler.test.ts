import { expect, test } from 'vitest';
import { Resampler } from './resampler.ts';

const tone = (hz: number, rate: number) => (start: number, end: number) =>
  Float32Array.from({ length: end - start }, (_, index) =>
    Math.sin((2 * Math.PI * hz * (start + index)) / rate),
  );

test.each([
  [8000, 44100],
  [37_801, 44100],
  [44100, 44100],
  [88_200, 44100],
  [192_000, 48000],
])('keeps a tone from %i to %i Hz, hours into a recording', (inputRate, outputRate) => {
  const [start, end] = [1e9, 1e9 + 2000];
  const output = new Resampler(inputRate, outputRate).read(start, end, tone(1000, inputRate));
  const errors = tone(1000, outputRate)(start, end).map((ideal, index) =>
    Math.abs(ideal - (output[index] ?? NaN)),
  );
  expect(Math.max(...errors)).toBeLessThan(0.001);
});

test('removes ultrasound instead of folding it down', () => {
  const output = new Resampler(96_000, 48_000).read(0, 2000, tone(40_000, 96_000));
  expect(Math.max(...output.map(Math.abs))).toBeLessThan(0.001);
});
