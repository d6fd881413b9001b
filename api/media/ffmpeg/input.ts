import type { AssetFormat } from '../formats.ts';

const DEMUXERS: Record<AssetFormat | 'opus', string> = {
  mp3: 'mp3',
  m4a: 'mov',
  mp4: 'mov',
  wav: 'wav',
  ogg: 'ogg',
  opus: 'ogg',
  flac: 'flac',
  aiff: 'aiff',
  aac: 'aac',
  webm: 'matroska',
  mkv: 'matroska',
};

export interface Input {
  path: string;
  format: keyof typeof DEMUXERS;
}

/** Naming the demuxer and the protocol keeps a file from being read as a playlist or an address. */
export const input = ({ path, format }: Input) => [
  ...words(`-protocol_whitelist file -f ${DEMUXERS[format]} -i`),
  `file:${path}`,
];

/** For options of our own. A path may hold spaces, so it never goes through here. */
export const words = (options: string) => options.split(' ');
