import { sql } from 'kysely';
import { releasedEpisodes } from '../../episodes/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { engineOf } from '../engines.ts';
import type { Range } from '../places.ts';
import type { Rank } from '../tokens.ts';
import { PER_TRANSCRIPT } from './places.ts';

/** Passages read at a time. A common word matches far more than a page needs. */
const HITS_AT_ONCE = 2000;

export const hitsOf = (db: Database, wanted: Rank['wanted'], { low, high }: Range) =>
  db
    .selectFrom('spoken_index')
    .select(engineOf(db).place.as('place'))
    .where(engineOf(db).matches({ wanted, better: [] }, 'spoken_index'))
    // As a condition on the key, a wide range would have PostgreSQL read all of its index.
    .where(sql<boolean>`${engineOf(db).place} between ${BigInt(low)} and ${BigInt(high)}`);

export const transcriptOfHit = sql<number>`hits.place - hits.place % ${sql.lit(PER_TRANSCRIPT)}`;

function publicHits(db: Database, { wanted, better }: Rank, range: Range, order: 'asc' | 'desc') {
  const episode = releasedEpisodes(db)
    .select('episodes.id')
    .where('episodes.id', '=', sql.ref<string>('files.episode_id'));
  // The widest of the better ranks holds all the others.
  const foundByText = db
    .selectFrom('search_index')
    .crossJoin('search_entries')
    .select('search_entries.item_id')
    .where('search_entries.place', '=', sql.ref<number>('search_index.rowid'))
    .where(engineOf(db).matches({ wanted: better.at(-1) ?? [], better: [] }));
  return db
    .selectFrom(hitsOf(db, wanted, range).orderBy('place', order).as('hits'))
    .crossJoin('spoken_transcripts as transcripts')
    .crossJoin('episode_files as files')
    .select(['transcripts.place', 'transcripts.episode_id'])
    .where('transcripts.place', '=', transcriptOfHit)
    .whereRef('files.id', '=', 'transcripts.file_id')
    .where('files.kind', '=', 'transcript')
    .where('transcripts.episode_id', 'not in', foundByText)
    .where((eb) => eb.exists(episode))
    .orderBy('hits.place', order)
    .limit(HITS_AT_ONCE)
    .execute();
}

/** Public episodes with a passage that matches, each once, unless a better rank has them. */
export async function findSpoken(
  db: Database,
  rank: Rank,
  range: Range,
  order: 'asc' | 'desc',
  limit: number,
) {
  const episodes = new Map<number, string>();
  // A cursor names a transcript, so the range takes in all of one's passages or none.
  let low = Math.ceil(range.low / PER_TRANSCRIPT) * PER_TRANSCRIPT;
  let high = range.high - (range.high % PER_TRANSCRIPT) + (PER_TRANSCRIPT - 1);
  while (episodes.size < limit) {
    const hits = await publicHits(db, rank, { low, high }, order);
    for (const { place, episode_id } of hits) episodes.set(place, episode_id);
    const last = hits.at(HITS_AT_ONCE - 1);
    if (!last) break;
    if (order === 'asc') low = last.place + PER_TRANSCRIPT;
    else high = last.place - 1;
  }
  return [...episodes]
    .slice(0, limit)
    .map(([place, item_id]) => ({ type: 'episode' as const, item_id, place, spokenPlace: place }));
}
