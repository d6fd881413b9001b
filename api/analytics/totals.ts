// Downloads since counting began, for other features' tables.
import { sql } from 'kysely';
import type { Database } from '../platform/database/index.ts';

/** Of the current row of `episodes`. */
export const episodeDownloads = sql<number>`coalesce((
  select downloads from episode_totals where episode_totals.episode_id = episodes.id
), 0)`;

/** Of the current row of `programs`, with those of its deleted episodes. */
export const programDownloads = sql<number>`coalesce((
  select sum(downloads) from program_days where program_days.program_id = programs.id
), 0)`;

export async function siteDownloads(db: Database): Promise<number> {
  const { downloads } = await db
    .selectFrom('program_days')
    .select(sql<number>`coalesce(sum(downloads), 0)`.as('downloads'))
    .executeTakeFirstOrThrow();
  return downloads;
}
