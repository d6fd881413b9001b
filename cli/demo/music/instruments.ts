import { SAMPLE_RATE } from './wav.ts';

interface Timbre {
  attackSeconds: number;
  /** How long the fundamental takes to fall by 60 dB. Higher partials die sooner. */
  ringSeconds: number;
  /** Each partial's loudness, by its multiple of the note's frequency. */
  partials: Record<number, number>;
}

const TIMBRES = {
  bass: { attackSeconds: 0.012, ringSeconds: 3.5, partials: { 1: 1, 2: 0.45, 3: 0.15 } },
  celesta: { attackSeconds: 0.004, ringSeconds: 3.5, partials: { 1: 1, 2: 0.1, 4: 0.2, 6: 0.05 } },
  electricPiano: { attackSeconds: 0.006, ringSeconds: 3, partials: { 1: 1, 2: 0.35, 7: 0.04 } },
  guitar: { attackSeconds: 0.004, ringSeconds: 2.4, partials: { 1: 1, 2: 0.5, 3: 0.3, 4: 0.12 } },
  kalimba: { attackSeconds: 0.003, ringSeconds: 1.8, partials: { 1: 1, 3: 0.08, 5.9: 0.12 } },
  koto: { attackSeconds: 0.002, ringSeconds: 2.6, partials: { 1: 0.8, 2: 0.5, 3: 0.4, 5: 0.2 } },
  marimba: { attackSeconds: 0.003, ringSeconds: 1.1, partials: { 1: 1.2, 4: 0.3, 10: 0.05 } },
  pad: { attackSeconds: 0.6, ringSeconds: 6, partials: { 1: 0.7, 1.003: 0.5, 2: 0.25 } },
} satisfies Record<string, Timbre>;

export type Instrument = keyof typeof TIMBRES;

/** One note, left to ring out. `pitch` is a MIDI note number. */
export function strike(instrument: Instrument, pitch: number): Float32Array {
  const { attackSeconds, ringSeconds, partials }: Timbre = TIMBRES[instrument];
  const hertz = 440 * 2 ** ((pitch - 69) / 12);
  const samples = new Float32Array(Math.round(ringSeconds * SAMPLE_RATE));

  for (const [key, loudness] of Object.entries(partials)) {
    const multiple = Number(key);
    const step = (2 * Math.PI * hertz * multiple) / SAMPLE_RATE;
    const decay = 0.001 ** (Math.sqrt(multiple) / samples.length);
    // A fading sine follows from its last two values, which is far quicker than Math.sin.
    const feedback = 2 * decay * Math.cos(step);
    let previous = 0;
    let current = loudness * Math.sin(step);
    for (let index = 0; index < samples.length; index++) {
      const swell = Math.min(1, index / (attackSeconds * SAMPLE_RATE));
      samples[index] = (samples[index] ?? 0) + current * swell;
      const next = feedback * current - decay * decay * previous;
      previous = current;
      current = next;
    }
  }
  return samples;
}
