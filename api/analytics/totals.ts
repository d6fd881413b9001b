// Downloads since counting began, for other features' tables.
import { sql } from 'kysely';
import type { Database } from '../platform/database/index.ts';

/** Of the current row of `episodes`. */
export const episodeDownloads = sql<number>`coalesce((
  select downloads from episode_totals where episode_totals.episode_id = episodes.id
), 0)`;

/** Of the current row of `programs`, with those of its deleted episodes. */
export const programDownloads = sql<number>`coalesce((
  select downloads from program_totals where program_totals.program_id = programs.id
), 0)`;

export const sumOfDownloads = (db: Database) =>
  db.selectFrom('program_totals').select(sql<number>`coalesce(sum(downloads), 0)`.as('downloads'));

export const siteDownloads = async (db: Database) =>
  (await sumOfDownloads(db).executeTakeFirstOrThrow()).downloads;
