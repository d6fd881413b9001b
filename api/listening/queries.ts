import { episodesById, visibleEpisodes } from '../episodes/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime, MINUTE_MS } from '../platform/units.ts';
import { briefEpisodeSchema, type BriefEpisode, type Listening, type Position } from './schemas.ts';

const UNFINISHED_EPISODES = 8;
/** A write that began before the last reading may have committed after it. */
const OVERLAP_MS = MINUTE_MS;

const positionsOf = (db: Database, viewer: Viewer) =>
  db
    .selectFrom('positions')
    .select(['episode_id', 'position_seconds', 'is_played', 'listened_at'])
    .where('user_id', '=', viewer.id)
    .orderBy('listened_at', 'desc');

async function present(positions: ReturnType<typeof positionsOf>): Promise<Position[]> {
  return (await positions.execute()).map((row) => ({
    ...row,
    is_played: row.is_played === 1,
    listened_at: isoTime(row.listened_at),
  }));
}

export const findPositions = async (db: Database, viewer: Viewer, episodeIds: string[]) =>
  episodeIds.length > 0
    ? present(positionsOf(db, viewer).where('episode_id', 'in', episodeIds))
    : [];

/** Gives each row its episode, and leaves out those whose episode is not public. */
async function withEpisodes<Row extends { episode_id: string }>(
  platform: Platform,
  viewer: Viewer,
  rows: Row[],
) {
  const ids = rows.map((row) => row.episode_id);
  const episodes = await episodesById(platform, viewer, ids);
  return rows.flatMap(({ episode_id, ...row }) => {
    const found = episodes.get(episode_id);
    if (!found) return [];
    return { ...row, episode: briefEpisodeSchema.parse(found) };
  });
}

export async function listUnfinished(platform: Platform, viewer: Viewer): Promise<BriefEpisode[]> {
  const rows = await visibleEpisodes(platform.db, null)
    .innerJoin('positions', 'positions.episode_id', 'episodes.id')
    .select('positions.episode_id')
    .where('positions.user_id', '=', viewer.id)
    .where('positions.is_played', '=', 0)
    .where('positions.position_seconds', '>=', 1)
    .orderBy('positions.listened_at', 'desc')
    .limit(UNFINISHED_EPISODES)
    .execute();
  return (await withEpisodes(platform, viewer, rows)).map(({ episode }) => episode);
}

async function listQueue(platform: Platform, viewer: Viewer) {
  const rows = await platform.db
    .selectFrom('queue_entries')
    .select(['episode_id', 'rank'])
    .where('user_id', '=', viewer.id)
    .where('rank', 'is not', null)
    .$narrowType<{ rank: number }>()
    .orderBy('rank')
    .orderBy('episode_id')
    .execute();
  return withEpisodes(platform, viewer, rows);
}

export async function getListening(
  platform: Platform,
  viewer: Viewer,
  since = 0,
): Promise<Listening> {
  const server_time = isoTime(Date.now());
  const [positions, queue, unfinished] = await Promise.all([
    present(positionsOf(platform.db, viewer).where('received_at', '>', since - OVERLAP_MS)),
    listQueue(platform, viewer),
    listUnfinished(platform, viewer),
  ]);
  return { member_id: viewer.id, server_time, positions, queue, unfinished };
}
