import { requireEditableEpisode, visibleEpisodes, type Episode } from '../episodes/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import { DAY_MS, isoTime } from '../platform/units.ts';
import { requireRadioPermission } from '../programs/index.ts';
import { OPUS_NOTE } from './holding.ts';
import type { EpisodeRecording, RecordingStatus } from './schemas.ts';
import { recentWarnings } from './warnings.ts';

const MAX_LISTED = 20;

export async function getStatus(
  db: Database,
  viewer: Viewer,
  programId: string,
): Promise<RecordingStatus> {
  await requireRadioPermission(db, viewer, programId, 'publish');
  const rows = await db
    .selectFrom('recordings')
    .select(['id', 'title', 'state', 'started_at'])
    .where('program_id', '=', programId)
    .orderBy('started_at', 'desc')
    .limit(MAX_LISTED)
    .execute();
  return {
    recordings: rows.flatMap(({ state, started_at, ...row }) =>
      state === 'stored' ? [] : { ...row, state, started_at: isoTime(started_at) },
    ),
    warnings: await recentWarnings(db, programId),
  };
}

export async function getEpisodeRecording(
  db: Database,
  viewer: Viewer,
  episodeId: string,
): Promise<EpisodeRecording> {
  await requireEditableEpisode(db, viewer, episodeId);
  const row = await db
    .selectFrom('episodes')
    .innerJoin('recorded_episodes', 'recorded_episodes.episode_id', 'episodes.id')
    .leftJoin('recording_settings', 'recording_settings.program_id', 'episodes.program_id')
    .innerJoin('audio_assets', 'audio_assets.id', 'episodes.audio_id')
    .select(['note', 'format', 'can_expire', 'expire_days', 'episodes.created_at'])
    .where('episodes.id', '=', episodeId)
    .executeTakeFirst();
  return {
    note: [row?.note, row?.format === 'ogg' && OPUS_NOTE].filter(Boolean).join(' ') || null,
    expires_at:
      row?.can_expire && row.expire_days
        ? isoTime(row.created_at + row.expire_days * DAY_MS)
        : null,
  };
}

/** The episodes that the viewer may see of each broadcast, in playing order. */
export async function episodesOfBroadcasts(
  db: Database,
  viewer: Viewer | null,
  broadcastIds: string[],
) {
  const episodes = new Map<string, Pick<Episode, 'id' | 'title' | 'status'>[]>();
  if (broadcastIds.length === 0) return episodes;
  const rows = await visibleEpisodes(db, viewer)
    .innerJoin('recorded_episodes as recorded', 'recorded.episode_id', 'episodes.id')
    .select(['recorded.broadcast_id', 'episodes.id', 'episodes.title', 'episodes.status'])
    .where('recorded.broadcast_id', 'in', broadcastIds)
    .$narrowType<{ broadcast_id: string }>()
    .orderBy('recorded.offset_seconds')
    .execute();
  for (const { broadcast_id, ...episode } of rows) {
    episodes.set(broadcast_id, [...(episodes.get(broadcast_id) ?? []), episode]);
  }
  return episodes;
}
