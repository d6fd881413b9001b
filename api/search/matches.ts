import { sql } from 'kysely';
import { listedUsers } from '../accounts/index.ts';
import { releasedEpisodes } from '../episodes/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Page } from '../platform/http/pagination.ts';
import { publicPosts } from '../posts/index.ts';
import { isPublic } from '../programs/index.ts';
import type { Item } from './documents.ts';
import { hitsInOrder } from './hits.ts';
import { rangeOf, type Range } from './places.ts';
import { CURSOR, type SearchQuery } from './schemas.ts';
import { findSpoken } from './spoken/matches.ts';
import type { Rank } from './tokens.ts';

/** `spokenPlace` names the transcript, for an episode that is found only by what is said in it. */
export type Match = Item & { spokenPlace?: number };

/** The entry's item, or null unless it is public. The index itself knows nothing of that. */
function publicItem(db: Database) {
  const id = sql.ref<string>('search_entries.item_id');
  const episode = releasedEpisodes(db).select('episodes.id').where('episodes.id', '=', id);
  const program = db.selectFrom('programs').select('id').where(isPublic).where('id', '=', id);
  const user = listedUsers(db).select('id').where('id', '=', id);
  const post = publicPosts(db).select('posts.id').where('posts.id', '=', id);
  return sql`case search_entries.type
    when 'episode' then ${episode} when 'program' then ${program}
    when 'user' then ${user} when 'post' then ${post} end`;
}

async function findWritten(
  db: Database,
  rank: Rank,
  range: Range,
  order: 'asc' | 'desc',
  limit: number,
) {
  const found: (Item & { place: number })[] = [];
  // They are sorted before the join, so that only as many are checked as a page needs.
  for await (const hits of hitsInOrder(db, rank, range, order)) {
    const entries = await db
      .selectFrom(hits.as('hits'))
      .crossJoin('search_entries')
      .selectAll('search_entries')
      .whereRef('search_entries.place', '=', 'hits.place')
      .where(publicItem(db), 'is not', null)
      .orderBy('hits.place', order)
      .limit(limit)
      .execute();
    found.push(...entries);
    if (found.length >= limit) break;
  }
  return found.slice(0, limit);
}

/** One page of public items, rank by rank. A cursor names a rank and a place in it. */
export async function findMatches(
  db: Database,
  ranks: Rank[],
  { type, limit, cursor }: SearchQuery,
): Promise<Page<Match>> {
  const [, direction, fromRank = 0, fromPlace] = CURSOR.exec(cursor ?? '') ?? [];
  const backwards = direction === 'before';
  const numbered = [...ranks.entries()];
  const ahead = backwards
    ? numbered.slice(0, Number(fromRank) + 1).reverse()
    : numbered.slice(Number(fromRank));

  const found: (Match & { position: string })[] = [];
  for (const [number, rank] of ahead) {
    if (rank.isSpoken && type && type !== 'episode') continue;
    const range = rangeOf(rank.isSpoken ? undefined : type);
    if (direction && number === Number(fromRank)) {
      if (backwards) range.low = Math.max(range.low, Number(fromPlace) + 1);
      else range.high = Math.min(range.high, Number(fromPlace) - 1);
    }
    const order = backwards ? 'asc' : 'desc';
    const find = rank.isSpoken ? findSpoken : findWritten;
    const entries = await find(db, rank, range, order, limit + 1);
    found.push(...entries.map((entry) => ({ ...entry, position: `${number}_${entry.place}` })));
    if (found.length > limit) break;
  }

  const hasMore = found.length > limit;
  const data = backwards ? found.slice(0, limit).reverse() : found.slice(0, limit);
  const [first, last] = [data.at(0), data.at(-1)];
  return {
    data,
    next_cursor: last && (backwards || hasMore) ? `after_${last.position}` : null,
    previous_cursor: first && (backwards ? hasMore : direction) ? `before_${first.position}` : null,
  };
}
