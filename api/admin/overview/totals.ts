import { z } from '@hono/zod-openapi';
import { sql } from 'kysely';
import { siteDownloads } from '../../analytics/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { isPublic } from '../../programs/index.ts';
import { countMembers } from '../users/count.ts';

export const totalsSchema = z
  .object({
    users: z.int(),
    programs: z.int().describe('Of every kind and status.'),
    podcasts: z.int().describe('The programs that mirror an outside feed.'),
    episodes: z.int().describe('Published ones.'),
    downloads: z.int().describe('Since counting began.'),
    posts: z.int(),
    comments: z.int(),
    pending_programs: z.int(),
    open_reports: z.int(),
    failing_podcasts: z.int(),
  })
  .openapi('SiteTotals');

export const genreShareSchema = z.object({ genre: z.string(), count: z.int() });

export type SiteTotals = z.infer<typeof totalsSchema>;
export type GenreShare = z.infer<typeof genreShareSchema>;

export async function countTotals(db: Database): Promise<SiteTotals> {
  const count = db.fn.countAll<number>().as('count');
  const programs = db.selectFrom('programs').select(count);
  const podcasts = db.selectFrom('podcasts').select(count).where('next_refresh_at', 'is not', null);
  const sumOf = (column: string) => sql<number>`coalesce(sum(${sql.ref(column)}), 0)`.as('sum');
  const counts = await db
    .selectNoFrom([
      countMembers(db).as('users'),
      programs.as('programs'),
      podcasts.as('podcasts'),
      db.selectFrom('published_counts').select(sumOf('episodes')).as('episodes'),
      db.selectFrom('posts').select(count).as('posts'),
      db
        .selectFrom('site_totals')
        .select(sumOf('total'))
        .where('name', '=', 'comments')
        .as('comments'),
      programs.where('status', '=', 'pending').as('pending_programs'),
      db.selectFrom('reports').select(count).where('closed_at', 'is', null).as('open_reports'),
      podcasts.where('outcome', '=', 'failed').as('failing_podcasts'),
    ])
    .$castTo<Omit<SiteTotals, 'downloads'>>()
    .executeTakeFirstOrThrow();
  return { ...counts, downloads: await siteDownloads(db) };
}

export const countGenres = (db: Database): Promise<GenreShare[]> =>
  db
    .selectFrom('programs')
    .select(['genre', db.fn.countAll<number>().as('count')])
    .where(isPublic)
    .groupBy('genre')
    .orderBy('count', 'desc')
    .orderBy('genre')
    .execute();
