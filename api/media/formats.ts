import type { Tables } from '../platform/database/schema.ts';

export type AssetFormat = Tables['audio_assets']['format'];

/** M4A has several names; this is the one that Apple Podcasts asks for. */
export const AUDIO_TYPES: Record<AssetFormat, string> = {
  mp3: 'audio/mpeg',
  m4a: 'audio/x-m4a',
  wav: 'audio/wav',
  ogg: 'audio/ogg',
  flac: 'audio/flac',
  aiff: 'audio/aiff',
  aac: 'audio/aac',
  webm: 'audio/webm',
  mkv: 'audio/x-matroska',
  mp4: 'audio/mp4',
};

export const ASSET_FORMATS = Object.keys(AUDIO_TYPES) as AssetFormat[];

/** Every podcast app plays these. Any other gets an MP3 made of it. */
export const suitsFeeds = (format: AssetFormat) => format === 'mp3' || format === 'm4a';
