import { expressionBuilder } from 'kysely';
import { programDownloads } from '../../analytics/index.ts';
import { presentCover } from '../../media/index.ts';
import type { Tables } from '../../platform/database/schema.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { byNumber, byText, byTotal, tablePage, type TablePage } from '../../platform/http/table.ts';
import type { Platform } from '../../platform/index.ts';
import { isoTime } from '../../platform/units.ts';
import { permissionsOf } from '../../programs/index.ts';
import { ownPrograms } from '../own.ts';
import type { ProgramRow, ProgramTableQuery } from '../schemas.ts';

const episodeCount = expressionBuilder<Tables, 'programs'>()
  .selectFrom('episodes')
  .select(({ fn }) => fn.countAll<number>().as('count'))
  .whereRef('episodes.program_id', '=', 'programs.id');

const TABLE = {
  id: 'programs.id',
  searched: ['programs.title'],
  sorts: {
    updated: byNumber('programs.updated_at'),
    title: byText('programs.title'),
    episodes: byTotal(episodeCount),
    followers: byNumber('programs.follower_count'),
    downloads: byTotal(programDownloads),
  },
};

export async function programTable(
  { db, config }: Platform,
  viewer: Viewer,
  query: ProgramTableQuery,
): Promise<TablePage<ProgramRow>> {
  const { kind, status } = query;
  const matching = ownPrograms(db, viewer).where((eb) => eb.and({ kind, status }));
  const shown = ownPrograms(db, viewer)
    .innerJoin('images', 'images.id', 'programs.cover_id')
    .selectAll('programs')
    .select(['seat.role', 'images.color as cover_color', 'images.generated as cover_generated'])
    .select([episodeCount.as('episode_count'), programDownloads.as('downloads')]);

  const page = await tablePage(db, { matching, shown }, TABLE, query);
  const data = page.data.map((row) => ({
    id: row.id,
    title: row.title,
    kind: row.kind,
    cover: presentCover(config.siteUrl, row),
    status: row.status,
    status_reason: row.status_reason,
    permissions: permissionsOf(viewer, row.role),
    episode_count: row.episode_count ?? 0,
    follower_count: row.follower_count,
    downloads: row.downloads,
    updated_at: isoTime(row.updated_at),
  }));
  return { ...page, data };
}
