import type { Note } from './compose.ts';
import { strike } from './instruments.ts';
import { SAMPLE_RATE } from './wav.ts';

const RING_OUT_SECONDS = 2.5;
const FADE_SECONDS = 1;
const PEAK = 0.7;
/** Delays that share no rhythm blur into the sound of a room. */
const ECHO_SECONDS = [0.089, 0.233];
const ECHO_LOUDNESS = 0.22;

const toSamples = (seconds: number) => Math.round(seconds * SAMPLE_RATE);

/** With `source` the same as `mix`, each repeat is repeated in turn. */
function addInto(mix: Float32Array, source: Float32Array, offset: number, loudness: number) {
  const length = Math.min(source.length, mix.length - offset);
  for (let index = 0; index < length; index++) {
    mix[offset + index] = (mix[offset + index] ?? 0) + (source[index] ?? 0) * loudness;
  }
}

function levelAndFade(mix: Float32Array) {
  let peak = 0;
  for (let index = 0; index < mix.length; index++) peak = Math.max(peak, Math.abs(mix[index] ?? 0));
  const fadeLength = toSamples(FADE_SECONDS);
  for (let index = 0; index < mix.length; index++) {
    const fade = Math.min(1, (mix.length - index) / fadeLength);
    mix[index] = ((mix[index] ?? 0) * fade * PEAK) / peak;
  }
}

/** Plays the notes into mono samples between -1 and 1. */
export function perform(notes: Note[], maxSeconds: number): Float32Array {
  const lastSeconds = Math.max(...notes.map((note) => note.atSeconds));
  const seconds = Math.min(lastSeconds + RING_OUT_SECONDS, maxSeconds);
  const mix = new Float32Array(toSamples(seconds));

  const struck = new Map<string, Float32Array>();
  for (const { instrument, pitch, loudness, atSeconds } of notes) {
    if (atSeconds >= seconds) continue;
    const key = `${instrument} ${pitch}`;
    const samples = struck.get(key) ?? strike(instrument, pitch);
    struck.set(key, samples);
    addInto(mix, samples, toSamples(atSeconds), loudness);
  }
  for (const delay of ECHO_SECONDS) addInto(mix, mix, toSamples(delay), ECHO_LOUDNESS);
  levelAndFade(mix);
  return mix;
}
