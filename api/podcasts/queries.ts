import type { InferResult } from 'kysely';
import type { z } from 'zod';
import type { Database } from '../platform/database/index.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { byNumber, byText, tablePage, tableQuery } from '../platform/http/table.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import {
  getProgram,
  requireProgramPermission,
  visibleProgramsById,
  type Program,
} from '../programs/index.ts';
import { addressKey } from './addresses.ts';
import { channelOf } from './mirror/refresh.ts';
import { podcastSchema, type Podcast } from './schemas.ts';

/** A show that has moved here keeps its row, but is a podcast no longer. */
const mirrors = (db: Database) =>
  db
    .selectFrom('podcasts')
    .select(['podcasts.id', 'feed_url', 'refreshed_at', 'next_refresh_at', 'outcome', 'message'])
    .where('next_refresh_at', 'is not', null);

type Row = InferResult<ReturnType<typeof mirrors>>[number];

function present(row: Row, program: Program): Podcast {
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
  return present(row, await getProgram(platform, viewer, id));
}

export const podcastsQuery = tableQuery(['created_at', 'title', 'refreshed_at']).extend({
  outcome: podcastSchema.shape.outcome.optional(),
  status: podcastSchema.shape.status.optional(),
});

const TABLE = {
  id: 'podcasts.id',
  sorts: {
    created_at: byNumber('podcasts.created_at'),
    title: byText('programs.title'),
    refreshed_at: byNumber('refreshed_at'),
  },
  searched: ['programs.title', 'programs.author', 'feed_url'],
};

export async function listPodcasts(
  platform: Platform,
  admin: Viewer,
  { outcome, status, ...query }: z.output<typeof podcastsQuery>,
) {
  const matching = mirrors(platform.db)
    .innerJoin('programs', 'programs.id', 'podcasts.id')
    .where((eb) => eb.and({ outcome, status }));
  const page = await tablePage(
    platform.db,
    { matching, shown: mirrors(platform.db) },
    TABLE,
    query,
  );
  const programs = await visibleProgramsById(
    platform,
    admin,
    page.data.map(({ id }) => id),
  );
  const data = page.data.flatMap((row) => {
    const program = programs.get(row.id);
    return program ? [present(row, program)] : [];
  });
  return { ...page, data };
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
