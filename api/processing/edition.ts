// Makes the file that goes in the feed.
import {
  encodeMp3,
  measureSound,
  prepareAudio,
  suitsFeeds,
  writeMp3,
  type AudioAsset,
  type Sound,
} from '../media/index.ts';
import { isTrimmed, type Recipe } from './recipe.ts';
import type { Workbench } from './workbench.ts';

const TARGET_LUFS = -16;
const TOLERANCE_LU = 0.7;
/** What needs more is a room's noise, not a quiet voice. */
const MAX_GAIN_DB = 40;
const MAX_PASSES = 4;

const missOf = ({ lufs }: Sound) =>
  lufs === null || Math.abs(TARGET_LUFS - lufs) <= TOLERANCE_LU ? 0 : TARGET_LUFS - lufs;

export async function storeMp3(bench: Workbench, role: AudioAsset['role'], path: string) {
  return bench.store(role, await prepareAudio(path, bench.newPath()));
}

/** The limiter takes back some of the gain, so the result is measured and the gain corrected. */
export async function makeEdition(
  bench: Workbench,
  source: AudioAsset,
  sourceSound: Sound,
  recipe: Recipe,
) {
  const { platform, signal } = bench;
  let miss = recipe.is_levelled ? missOf(sourceSound) : 0;
  if (suitsFeeds(source.format) && !isTrimmed(recipe) && !miss) {
    return { asset: source, sound: sourceSound };
  }

  const outputPath = bench.newPath();
  const conversion = { ...platform, file: await bench.fetch(source), outputPath, signal };
  const cut = { startSeconds: recipe.start_seconds, endSeconds: recipe.end_seconds };
  for (let pass = 1, gainDb = 0; ; pass += 1) {
    gainDb = Math.min(MAX_GAIN_DB, gainDb + miss);
    await writeMp3(conversion, { ...cut, gainDb, isMono: sourceSound.isMono });
    const sound = await measureSound(platform, { path: outputPath, format: 'mp3' }, signal);
    miss = recipe.is_levelled ? missOf(sound) : 0;
    if (!miss || pass === MAX_PASSES || (miss > 0 && gainDb === MAX_GAIN_DB)) {
      return { asset: await storeMp3(bench, 'edition', outputPath), sound };
    }
  }
}

/** What can be done with no ffmpeg: nothing for MP3 and M4A, and our own encoder for WAV. */
export async function makePlainEdition(bench: Workbench, source: AudioAsset) {
  if (suitsFeeds(source.format)) return source;
  if (source.format !== 'wav') return undefined;
  const path = bench.newPath();
  const { durationSeconds } = await encodeMp3((await bench.fetch(source)).path, path, bench.signal);
  return bench.store('edition', { path, format: 'mp3', durationSeconds });
}
