import type { Config } from '../../platform/config.ts';
import { input } from './input.ts';
import { runFfmpeg } from './run.ts';

/** A recorded stream of one format. */
export interface StreamFile {
  path: string;
  codec: 'mp3' | 'aac' | 'opus';
  sampleRate: number;
  channels: number;
}

function encodeAsOne(streams: StreamFile[]) {
  const isMono = streams.every(({ channels }) => channels === 1);
  const rate = streams.every(({ sampleRate }) => sampleRate === 48_000) ? 48_000 : 44_100;
  const common = `aformat=sample_rates=${rate}:channel_layouts=${isMono ? 'mono' : 'stereo'}`;
  const matched = streams.map((_, index) => `[${index}:a]${common},asetpts=N/SR/TB[s${index}];`);
  const labels = streams.map((_, index) => `[s${index}]`);
  const graph = [...matched, ...labels, `concat=n=${streams.length}:v=0:a=1`].join('');
  return [
    '-filter_complex',
    graph,
    '-c:a',
    'libmp3lame',
    '-b:a',
    isMono ? '96k' : '128k',
    '-f',
    'mp3',
  ];
}

function output(streams: StreamFile[]) {
  const onlyCodec = streams.length === 1 && streams[0]?.codec;
  if (onlyCodec === 'mp3') return ['-c:a', 'copy', '-f', 'mp3'];
  if (onlyCodec === 'aac') return ['-c:a', 'copy', '-movflags', '+faststart', '-f', 'ipod'];
  return encodeAsOne(streams);
}

/**
 * Makes one seekable MP3 or M4A of the streams, in their order. A lone MP3 or AAC stream is only
 * remuxed; anything else is encoded as MP3. Rejects with an FfmpegError.
 */
export const convertStreams = (
  { ffmpegPath }: Config,
  streams: StreamFile[],
  outputPath: string,
  signal: AbortSignal,
) =>
  runFfmpeg({
    ffmpegPath,
    args: [
      ...streams.flatMap(({ path, codec }) => input({ path, format: codec })),
      '-map_metadata',
      '-1',
      ...output(streams),
      `file:${outputPath}`,
    ],
    signal,
  });
