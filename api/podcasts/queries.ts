import type { InferResult } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import { paginate, type PageQuery } from '../platform/http/pagination.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import { getProgram, requireProgramPermission } from '../programs/index.ts';
import { addressKey } from './addresses.ts';
import { channelOf } from './mirror/refresh.ts';
import type { Podcast } from './schemas.ts';

/** A show that has moved here keeps its row, but is a podcast no longer. */
const mirrors = (db: Database) =>
  db
    .selectFrom('podcasts')
    .select(['id', 'feed_url', 'refreshed_at', 'next_refresh_at', 'outcome', 'message'])
    .where('next_refresh_at', 'is not', null);

type Row = InferResult<ReturnType<typeof mirrors>>[number];

async function present(platform: Platform, viewer: Viewer, row: Row): Promise<Podcast> {
  const program = await getProgram(platform, viewer, row.id);
  return {
    id: row.id,
    program_id: program.id,
    status: program.status,
    feed_url: row.feed_url,
    program,
    refreshed_at: isoTime(row.refreshed_at),
    next_refresh_at: row.next_refresh_at === null ? null : isoTime(row.next_refresh_at),
    outcome: row.outcome,
    message: row.message,
  };
}

/** For the program's team and admins. */
export async function getPodcast(platform: Platform, viewer: Viewer, id: string) {
  const row = await mirrors(platform.db).where('id', '=', id).executeTakeFirst();
  if (!row) throw notFound('podcast');
  await requireProgramPermission(platform.db, viewer, id, 'publish');
  return present(platform, viewer, row);
}

export async function listPodcasts(
  platform: Platform,
  admin: Viewer,
  query: PageQuery & { outcome?: Podcast['outcome'] },
) {
  const all = mirrors(platform.db);
  const chosen = query.outcome ? all.where('outcome', '=', query.outcome) : all;
  const page = await paginate(chosen, 'podcasts.created_at', query, (row) =>
    present(platform, admin, row),
  );
  return { ...page, data: await Promise.all(page.data) };
}

/** Anyone can redirect their feed to another's, so a proof holds only for its own address. */
export const isProofOutdated = (source: { feed_url: string; proved_url: string | null }) =>
  source.proved_url !== null && addressKey(source.proved_url) !== addressKey(source.feed_url);

/** The outside feed that a program mirrors, or came from, as it was last read. */
export async function findSource(db: Database, programId: string) {
  const row = await db
    .selectFrom('podcasts')
    .select(['feed_url', 'proved_url', 'channel', 'cover_url', 'outcome', 'message'])
    .where('id', '=', programId)
    .executeTakeFirst();
  return row && { ...row, channel: channelOf(row) };
}
