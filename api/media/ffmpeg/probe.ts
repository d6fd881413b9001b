import { readFile } from 'node:fs/promises';
import type { Platform } from '../../platform/index.ts';
import { MINUTE_MS } from '../../platform/units.ts';
import { cleanTags } from '../audio/tags.ts';
import { damaged, empty, notAudio, shorterThanPromised } from '../audio/unusable-audio-error.ts';
import { input, words, type Input } from './input.ts';
import { FfmpegError, runFfmpeg } from './run.ts';

const TOLERANCE_SECONDS = 1;

/** ffmetadata has one `key=value` a line, with backslashes before special characters. */
function valuesIn(section: string) {
  const values = new Map<string, string>();
  for (const [, key = '', value = ''] of section.matchAll(/^(\w+)=((?:\\[^]|[^\\\n])*)/gm)) {
    values.set(key.toLowerCase(), value.replace(/\\([^])/g, '$1'));
  }
  return values;
}

function chapterIn(section: string) {
  const values = valuesIn(section);
  const [ticks = 1, perSecond = 1] = (values.get('timebase') ?? '1/1').split('/').map(Number);
  const start_seconds = (Number(values.get('start')) * ticks) / perSecond;
  return { start_seconds, title: values.get('title') ?? '' };
}

function tagsIn(metadata: string) {
  const [general = '', ...chapters] = metadata.split(/^\[CHAPTER\]$/m);
  const values = valuesIn(general);
  return cleanTags({
    chapters: chapters.map(chapterIn),
    title: values.get('title'),
    description: values.get('description') ?? values.get('comment'),
    season: values.get('season_number'),
    number: values.get('episode_sort') ?? values.get('track'),
  });
}

function statedSeconds(log: string) {
  if (log.includes('Estimating duration from bitrate')) return 0;
  const clock = /^ {2}Duration: ([\d:.]+)/m.exec(log)?.[1] ?? '0';
  return clock.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
}

/**
 * Walks the sound without decoding it, since a browser's recording states no length and a file
 * that is cut off states a wrong one. Rejects with an UnusableAudioError.
 */
export async function probeAudio({ config, scratch }: Platform, file: Input) {
  await using progress = scratch.file();
  await using metadata = scratch.file();
  // Ogg keeps its tags on the stream.
  const tagSource = file.format === 'ogg' ? '0:s:a:0' : '0';
  const log = await runFfmpeg({
    ffmpegPath: config.ffmpegPath,
    args: [
      ...['-progress', `file:${progress.path}`, ...input(file)],
      ...words(`-map 0:a:0 -c copy -f null - -map_metadata:g ${tagSource} -f ffmetadata`),
      `file:${metadata.path}`,
    ],
    timeLimitMs: 2 * MINUTE_MS,
    isBrief: true,
  }).catch((error: unknown) => {
    if (!(error instanceof FfmpegError)) throw error;
    throw error.message.includes('matches no streams') ? notAudio('a silent video') : damaged();
  });

  const times = (await readFile(progress.path, 'utf8')).match(/(?<=^out_time_us=)\d+/gm);
  const durationSeconds = Math.round(Number(times?.at(-1) ?? 0) / 1000) / 1000;
  if (durationSeconds === 0) throw empty('This file holds no sound');
  const hasVideo = /^ +Stream #0:.*: Video: (?!.*\(attached pic\))/m.test(log);
  // A video's pictures may well outlast its sound.
  const isShort = statedSeconds(log) > durationSeconds + TOLERANCE_SECONDS;
  if (isShort && (!hasVideo || /partial file|ended prematurely/.test(log))) {
    throw shorterThanPromised(durationSeconds, statedSeconds(log));
  }
  return { durationSeconds, hasVideo, tags: tagsIn(await readFile(metadata.path, 'utf8')) };
}
