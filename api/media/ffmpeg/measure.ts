import { open } from 'node:fs/promises';
import type { Platform } from '../../platform/index.ts';
import { input, words, type Input } from './input.ts';
import { runFfmpeg } from './run.ts';

const PEAK_COUNT = 400;
const SAMPLE_RATE = 4000;
const SAMPLE_BYTES = 2;
/** The meter's floor, which it reports for silence and for less than 0.4 seconds. */
const SILENCE_LUFS = -70;

export interface Sound {
  /** Integrated, by EBU R 128. Null for silence. */
  lufs: number | null;
  /** From 0 to 100, which is the file's own highest. */
  peaks: number[];
  isMono: boolean;
  hasPicture: boolean;
}

async function peaksOf(path: string) {
  await using file = await open(path);
  const sampleCount = Math.floor((await file.stat()).size / SAMPLE_BYTES);
  const samples = new Int16Array(Math.ceil(sampleCount / PEAK_COUNT));
  const peaks: number[] = [];
  for (let index = 0; index < PEAK_COUNT; index += 1) {
    const position = Math.floor((index * sampleCount) / PEAK_COUNT) * SAMPLE_BYTES;
    await file.read(samples, 0, samples.byteLength, position);
    peaks.push(samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0));
  }
  const highest = Math.max(1, ...peaks);
  return peaks.map((peak) => Math.round((100 * peak) / highest));
}

/** Decodes the file once, for both its loudness and its waveform. */
export async function measureSound(
  { config, scratch }: Platform,
  file: Input,
  signal: AbortSignal,
): Promise<Sound> {
  await using samples = scratch.file();
  const filters = `ebur128=framelog=verbose,aresample=${SAMPLE_RATE}`;
  const log = await runFfmpeg({
    ffmpegPath: config.ffmpegPath,
    args: [
      ...input(file),
      ...words(`-map 0:a:0 -map_metadata -1 -af ${filters} -ac 1 -f s16le`),
      `file:${samples.path}`,
    ],
    signal,
  });
  const lufs = Number(log.match(/(?<=^ +I: +)-?[\d.]+(?= LUFS)/gm)?.at(-1));
  return {
    lufs: lufs > SILENCE_LUFS ? lufs : null,
    peaks: await peaksOf(samples.path),
    isMono: / Hz, (mono|1 channels)/.test(/^ +Stream #0:.*Audio: .*/m.exec(log)?.[0] ?? ''),
    hasPicture: log.includes('(attached pic)'),
  };
}
