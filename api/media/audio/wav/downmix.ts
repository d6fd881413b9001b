import type { SampleFormat } from './sample-format.ts';

type Gains = [left: number, right: number];

const HALF_POWER = Math.SQRT1_2;
const LEFT: Gains = [HALF_POWER, 0];
const RIGHT: Gains = [0, HALF_POWER];
const CENTRE: Gains = [HALF_POWER, HALF_POWER];
// In the order of the channel mask's bits, with the gains of ITU-R BS.775. The fourth is the LFE.
const LOUDSPEAKERS: Gains[] = [
  [1, 0],
  [0, 1],
  CENTRE,
  [0, 0],
  LEFT,
  RIGHT,
  LEFT,
  RIGHT,
  CENTRE,
  LEFT,
  RIGHT,
];

/** For each output channel, the gain of each input channel. Mono and stereo pass unchanged. */
export function downmixGains({ channels, channelMask }: SampleFormat): number[][] {
  if (channels === 1) return [[1]];
  if (channels === 2)
    return [
      [1, 0],
      [0, 1],
    ];
  const placed = LOUDSPEAKERS.filter((_, bit) => channelMask & (1 << bit));
  // A channel with no loudspeaker is a recorder's microphone, and has to be heard on both sides.
  const inputs = Array.from({ length: channels }, (_, channel) => placed[channel] ?? CENTRE);
  const sides = [inputs.map(([left]) => left), inputs.map(([, right]) => right)];
  const loudestSum = Math.max(...sides.map((gains) => gains.reduce((sum, gain) => sum + gain)));
  return sides.map((gains) => gains.map((gain) => gain / loudestSum));
}

/** Turns interleaved frames into one output channel, with full scale at 1. */
export function mixChannel(frames: Buffer, format: SampleFormat, gains: number[]): Float32Array {
  const read = sampleReader(frames, format);
  const mixed = new Float32Array(frames.length / format.frameBytes);
  for (const [channel, gain] of gains.entries()) {
    if (gain === 0) continue;
    const offset = channel * format.sampleBytes;
    for (let frame = 0; frame < mixed.length; frame++) {
      mixed[frame] = (mixed[frame] ?? 0) + gain * read(frame * format.frameBytes + offset);
    }
  }
  return mixed;
}

function sampleReader(frames: Buffer, format: SampleFormat): (offset: number) => number {
  const view = new DataView(frames.buffer, frames.byteOffset, frames.length);
  // Floats can exceed full scale, or be no number at all.
  const clip = (sample: number) => Math.max(-1, Math.min(1, sample)) || 0;
  if (format.sampleBytes === 8) return (at) => clip(view.getFloat64(at, true));
  if (format.isFloat) return (at) => clip(view.getFloat32(at, true));
  switch (format.sampleBytes) {
    case 1:
      return (at) => (view.getUint8(at) - 128) / 128;
    case 2:
      return (at) => view.getInt16(at, true) / 2 ** 15;
    case 3:
      return (at) => (view.getInt16(at + 1, true) * 256 + view.getUint8(at)) / 2 ** 23;
    default:
      return (at) => view.getInt32(at, true) / 2 ** 31;
  }
}
