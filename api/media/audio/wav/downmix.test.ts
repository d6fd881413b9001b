import { expect, test } from 'vitest';
import { downmixGains, mixChannel } from './downmix.ts';

const mono = {
  isFloat: false,
  channels: 1,
  channelMask: 0,
  sampleRate: 44100,
  sampleBytes: 2,
  frameBytes: 2,
};

function percentages(channels: number, channelMask: number): number[][] {
  const sides = downmixGains({ ...mono, channels, channelMask });
  return sides.map((gains) => gains.map((gain) => Math.round(gain * 100)));
}

test('5.1 keeps its sides and its centre, and cannot clip', () => {
  expect(percentages(6, 0x3f)).toEqual([
    [41, 0, 29, 0, 29, 0],
    [0, 41, 29, 0, 0, 29],
  ]);
});

test("every microphone of a recorder's file is heard on both sides", () => {
  expect(percentages(4, 0)).toEqual([
    [25, 25, 25, 25],
    [25, 25, 25, 25],
  ]);
});

test.each([
  [1, '00c0'],
  [2, '00800040'],
  [3, '000080000040'],
  [4, '0000008000000040'],
])('reads integers of %i bytes', (sampleBytes, hex) => {
  const format = { ...mono, sampleBytes, frameBytes: sampleBytes };
  expect([...mixChannel(Buffer.from(hex, 'hex'), format, [1])]).toEqual([-1, 0.5]);
});

test('clips floats and silences those that are no number', () => {
  const frames = Buffer.from(Float32Array.of(0.25, 3, -Infinity, NaN).buffer);
  const format = { ...mono, isFloat: true, sampleBytes: 4, frameBytes: 4 };
  expect([...mixChannel(frames, format, [1])]).toEqual([0.25, 1, -1, 0]);
});
