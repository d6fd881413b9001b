// Each of these writes a file that has no tags or pictures, so that it starts at once.
import type { Config } from '../../platform/config.ts';
import { input, words, type Input } from './input.ts';
import { runFfmpeg } from './run.ts';

const SOUND_ONLY = '-map 0:a:0 -map_metadata -1 -map_chapters -1';
/** -2 dB, which leaves room for the peaks that encoding adds. */
const LIMITER = 'alimiter=limit=0.79:level=0';

interface Conversion {
  config: Config;
  file: Input;
  outputPath: string;
  signal: AbortSignal;
}

interface Edit {
  isMono?: boolean;
  startSeconds?: number;
  endSeconds?: number | null;
  gainDb?: number;
}

const convert = ({ config, file, outputPath, signal }: Conversion, options: string) =>
  runFfmpeg({
    ffmpegPath: config.ffmpegPath,
    args: [...input(file), ...words(options), `file:${outputPath}`],
    signal,
  });

/** An MP3 that is only trimmed is cut between frames, and so loses no quality. */
export function writeMp3(conversion: Conversion, edit: Edit = {}) {
  const { isMono, startSeconds, endSeconds, gainDb } = edit;
  // Mixed down and resampled first, so that the limiter sees the final peaks.
  const shape = `aformat=channel_layouts=${isMono ? 'mono' : 'stereo'}:sample_rates=44100`;
  const filters = gainDb ? `${shape},volume=${gainDb.toFixed(2)}dB,${LIMITER}` : shape;
  const options = [
    SOUND_ONLY,
    startSeconds && `-ss ${startSeconds.toFixed(3)}`,
    endSeconds && `-to ${endSeconds.toFixed(3)}`,
    conversion.file.format === 'mp3' && !gainDb
      ? '-c:a copy'
      : `-af ${filters} -c:a libmp3lame -b:a ${isMono ? 96 : 128}k`,
    '-f mp3',
  ];
  return convert(conversion, options.filter(Boolean).join(' '));
}

/** In WebM, since browsers read the end of an Ogg file before they play its start. */
export const writeDataSaver = (conversion: Conversion) =>
  convert(
    conversion,
    `${SOUND_ONLY} -af aformat=channel_layouts=mono|stereo -ar 48000 ` +
      '-c:a libopus -b:a 30k -vbr constrained -frame_duration 60 -compression_level 5 -f webm',
  );

/** The picture in the file's tags, never a frame of a video. */
export const writeEmbeddedPicture = (conversion: Conversion) =>
  convert(conversion, '-map 0:v -map -0:V -frames:v 1 -c copy -f image2pipe');
