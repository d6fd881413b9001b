// Other forms of the edition, for slow links.
import { writeDataSaver, writeMp3, type AudioAsset, type Sound } from '../media/index.ts';
import { storeMp3 } from './edition.ts';
import { startsSlowly } from './release.ts';
import type { Workbench } from './workbench.ts';

/** 40 kb/s. A data saver would spare little of a file this small. */
const THRIFTY_BYTES_PER_SECOND = 5000;

const conversionOf = async (bench: Workbench, edition: AudioAsset) => ({
  config: bench.platform.config,
  file: await bench.fetch(edition),
  outputPath: bench.newPath(),
  signal: bench.signal,
});

export async function makeDataSaver(bench: Workbench, edition: AudioAsset) {
  const { size_bytes, duration_seconds: durationSeconds } = edition;
  if (size_bytes <= durationSeconds * THRIFTY_BYTES_PER_SECOND) return undefined;
  const conversion = await conversionOf(bench, edition);
  await writeDataSaver(conversion);
  return bench.store('rendition', { path: conversion.outputPath, format: 'webm', durationSeconds });
}

/** A browser reads all of an M4A's index before any sound, and an MP3 has none. */
export async function makeQuickStart(bench: Workbench, edition: AudioAsset, { isMono }: Sound) {
  if (edition.format !== 'm4a' || !startsSlowly(edition)) return undefined;
  const conversion = await conversionOf(bench, edition);
  await writeMp3(conversion, { isMono });
  return storeMp3(bench, 'rendition', conversion.outputPath);
}
