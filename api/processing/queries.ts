import { hasFfmpeg, type AudioAsset } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import { findAudioRow, soundIn } from './recipe.ts';
import { requireAudioRow } from './requests.ts';
import type { AudioProcessing } from './schemas.ts';

/** The ids of the episodes whose audio could not be processed. */
export const failedProcessing = (db: Database) =>
  db.selectFrom('episode_audio').select('episode_id').where('state', '=', 'failed');

const presentOriginal = (asset: AudioAsset) => ({
  id: asset.id,
  path: `/media/${asset.episode_id ?? ''}/${asset.id}.${asset.format}`,
  format: asset.format,
  size_bytes: asset.size_bytes,
  duration_seconds: asset.duration_seconds,
  created_at: isoTime(asset.created_at),
});

export async function getProcessing(
  { db, config }: Platform,
  episodeId: string,
): Promise<AudioProcessing> {
  const row = await requireAudioRow(db, episodeId);
  const originals = await db
    .selectFrom('audio_assets')
    .selectAll()
    .where((eb) => eb.and({ episode_id: episodeId, role: 'original' }))
    .orderBy('created_at', 'desc')
    .execute();
  const source = originals.find(({ id }) => id === row.source_id);
  if (!source) throw notFound('episode');
  const { lufs = null, peaks = null } = soundIn(row.source_sound) ?? {};
  return {
    state: row.state,
    fault: row.fault,
    has_ffmpeg: await hasFfmpeg(config),
    start_seconds: row.start_seconds,
    end_seconds: row.end_seconds,
    is_levelled: row.is_levelled === 1,
    lufs: soundIn(row.sound)?.lufs ?? null,
    original: { ...presentOriginal(source), lufs, peaks },
    replaced: originals.filter((asset) => asset !== source).map(presentOriginal),
  };
}

export async function getPeaks(db: Database, episodeId: string) {
  const sound = soundIn((await findAudioRow(db, episodeId))?.sound ?? null);
  if (!sound) throw notFound('waveform');
  return sound.peaks;
}
