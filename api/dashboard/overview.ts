import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import { nextShowOf } from '../schedule/index.ts';
import { listConcerns } from './attention/index.ts';
import { ownEpisodes, ownPrograms } from './own.ts';
import type { Overview } from './schemas.ts';

const RECENT_COMMENTS = 5;

async function recentComments(db: Database, viewer: Viewer): Promise<Overview['comments']> {
  const rows = await ownEpisodes(db, viewer)
    .innerJoin('comments', 'comments.episode_id', 'episodes.id')
    .innerJoin('users as author', 'author.id', 'comments.author_id')
    .selectAll('comments')
    .select(['episodes.title', 'author.name'])
    .where('author.id', '!=', viewer.id)
    .where('author.suspended', '=', 0)
    .orderBy('comments.created_at', 'desc')
    .limit(RECENT_COMMENTS)
    .execute();
  return rows.map((row) => ({
    id: row.id,
    thread_id: row.parent_id ?? row.id,
    episode: { id: row.episode_id, title: row.title },
    author_name: row.name,
    body: row.body,
    created_at: isoTime(row.created_at),
  }));
}

export async function getOverview(platform: Platform, viewer: Viewer): Promise<Overview> {
  const programs = await ownPrograms(platform.db, viewer).select('programs.id').execute();
  return {
    program_count: programs.length,
    attention: await listConcerns(platform, viewer),
    next_show: await nextShowOf(platform, new Set(programs.map(({ id }) => id))),
    comments: await recentComments(platform.db, viewer),
  };
}
