import type { SqlBool } from 'kysely';
import { AUDIO_TYPES, suitsFeeds, type AudioAsset } from '../media/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import type { Episode } from './schemas.ts';

interface AudioColumns {
  id: string;
  audio_id: string | null;
  format: AudioAsset['format'] | null;
  size_bytes: number | null;
  duration_seconds: number | null;
  processing_state: Tables['episode_audio']['state'] | null;
  quick_start_id: string | null;
  data_saver_id: string | null;
  data_saver_bytes: number | null;
  has_waveform: SqlBool;
  enclosure_url: string | null;
  enclosure_type: string | null;
  enclosure_bytes: number | null;
  stated_seconds: number | null;
}

const DATA_SAVER_TYPE = 'audio/webm; codecs="opus"';

function stateOf({ format, processing_state }: AudioColumns): Episode['audio_state'] {
  if (!format || suitsFeeds(format)) return 'ready';
  if (processing_state === 'failed') return 'failed';
  return format === 'wav' || processing_state === 'working' ? 'encoding' : 'site-only';
}

function dataSaverOf(siteUrl: string, { id, data_saver_id, data_saver_bytes }: AudioColumns) {
  if (!data_saver_id) return null;
  const path = `/media/${id}/${data_saver_id}.webm`;
  return { path, url: siteUrl + path, type: DATA_SAVER_TYPE, size_bytes: data_saver_bytes ?? 0 };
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
    play_path: row.quick_start_id
      ? `/media/${row.id}/${row.quick_start_id}.mp3`
      : (path ?? outsideUrl),
    data_saver: dataSaverOf(siteUrl, row),
    waveform_url: row.has_waveform
      ? `${siteUrl}/api/episodes/${row.id}/waveform?v=${audio_id ?? ''}`
      : null,
    is_outside: !path,
  };
}
