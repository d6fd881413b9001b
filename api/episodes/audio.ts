import { AUDIO_TYPES, type AudioAsset } from '../media/index.ts';
import type { Flag } from '../platform/database/schema.ts';
import type { Episode } from './schemas.ts';

interface AudioColumns {
  id: string;
  audio_id: string | null;
  format: AudioAsset['format'] | null;
  size_bytes: number | null;
  duration_seconds: number | null;
  encoding_failed: Flag;
  enclosure_url: string | null;
  enclosure_type: string | null;
  enclosure_bytes: number | null;
  stated_seconds: number | null;
}

function stateOf({ format, encoding_failed }: AudioColumns): Episode['audio_state'] {
  if (format === 'ogg') return 'site-only';
  if (format !== 'wav') return 'ready';
  return encoding_failed ? 'failed' : 'encoding';
}

/** An episode's audio: the file that is stored here, or else the enclosure of an outside feed. */
export function presentAudio(siteUrl: string, row: AudioColumns) {
  const { audio_id, format } = row;
  const path = audio_id && format && `/media/${row.id}/${audio_id}.${format}`;
  const outsideUrl = row.enclosure_url ?? '';
  const seconds = row.duration_seconds ?? row.stated_seconds;
  return {
    duration_seconds: seconds === null ? null : Math.round(seconds * 1000) / 1000,
    audio_url: path ? siteUrl + path : outsideUrl,
    audio_path: path ?? outsideUrl,
    audio_type: format ? AUDIO_TYPES[format] : (row.enclosure_type ?? AUDIO_TYPES.mp3),
    audio_size_bytes: row.size_bytes ?? row.enclosure_bytes,
    audio_state: stateOf(row),
    is_outside: !path,
  };
}
