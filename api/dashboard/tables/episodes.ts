import { sql } from 'kysely';
import { episodeDownloads } from '../../analytics/index.ts';
import { presentCover } from '../../media/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { byNumber, byText, byTotal, tablePage, type TablePage } from '../../platform/http/table.ts';
import type { Platform } from '../../platform/index.ts';
import { isoTime } from '../../platform/units.ts';
import { ownEpisodes } from '../own.ts';
import type { EpisodeRow, EpisodeTableQuery } from '../schemas.ts';

const date = sql<number>`coalesce(episodes.published_at, episodes.created_at)`;

const TABLE = {
  id: 'episodes.id',
  searched: ['episodes.title', 'programs.title'],
  sorts: {
    date: byNumber(date),
    title: byText('episodes.title'),
    status: byText('episodes.status'),
    downloads: byTotal(episodeDownloads),
    likes: byNumber('episodes.like_count'),
    comments: byNumber('episodes.comment_count'),
  },
};

export async function episodeTable(
  { db, config }: Platform,
  viewer: Viewer,
  query: EpisodeTableQuery,
): Promise<TablePage<EpisodeRow>> {
  const { program_id, status } = query;
  const matching = ownEpisodes(db, viewer)
    .$if(!!query.q, (rows) => rows.innerJoin('programs', 'programs.id', 'episodes.program_id'))
    .where((eb) => eb.and({ program_id: program_id || undefined, 'episodes.status': status }));
  const shown = db
    .selectFrom('episodes')
    .innerJoin('programs', 'programs.id', 'episodes.program_id')
    .leftJoin('audio_assets as audio', 'audio.id', 'episodes.audio_id')
    .innerJoin('images', (join) =>
      join.on((eb) =>
        eb('images.id', '=', eb.fn.coalesce('episodes.cover_id', 'programs.cover_id')),
      ),
    )
    .select([
      'episodes.id',
      'episodes.title',
      'episodes.status',
      'episodes.stated_seconds',
      'episodes.like_count',
      'episodes.comment_count',
      'episodes.program_id',
      'programs.title as program_title',
      'audio.duration_seconds',
      'images.id as cover_id',
      'images.color as cover_color',
      'images.generated as cover_generated',
      date.as('date'),
      episodeDownloads.as('downloads'),
    ]);

  const page = await tablePage(db, { matching, shown }, TABLE, query);
  const data = page.data.map((row) => ({
    id: row.id,
    title: row.title,
    program: { id: row.program_id, title: row.program_title },
    cover: presentCover(config.siteUrl, row),
    status: row.status,
    date: isoTime(row.date),
    duration_seconds: row.duration_seconds ?? row.stated_seconds,
    is_outside: row.duration_seconds === null,
    downloads: row.downloads,
    like_count: row.like_count,
    comment_count: row.comment_count,
  }));
  return { ...page, data };
}
