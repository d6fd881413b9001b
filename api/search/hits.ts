// Reads a rank's places in order, and no more of them than a page needs.
import { sql, type AliasableExpression, type SqlBool } from 'kysely';
import { dialectOf } from '../platform/database/dialect.ts';
import type { Database } from '../platform/database/index.ts';
import { engineOf, tsQueryOf } from './engines.ts';
import { splitByType, type Range } from './places.ts';
import type { Rank } from './tokens.ts';

/** Up to this many entries are fetched and sorted. */
export const FEW = 300;
/** Of a word that has more, this many entries of each type are tried in order first. */
export const STRETCH = 1000;

type Order = 'asc' | 'desc';
type Hits = AliasableExpression<{ place: number }>;

const within = (db: Database, { low, high }: Range) =>
  db.selectFrom('search_index').where((eb) => eb.between('rowid', BigInt(low), BigInt(high)));

function sortedHits(db: Database, rank: Rank, range: Range, order: Order) {
  const engine = engineOf(db);
  return within(db, range)
    .select(engine.place.as('place'))
    .where(engine.matches(rank))
    .orderBy('place', order);
}

/** As a function, the operator uses no index. */
const meets = (rank: Rank) => sql<SqlBool>`ts_match_vq(tokens, ${tsQueryOf(rank)})`;

async function fewPlaces(db: Database, rank: Rank) {
  // A prefix costs as much as all that it matches, so whole words lead where there are any.
  const whole = rank.wanted.filter(({ isPrefix }) => !isPrefix);
  const leading = tsQueryOf({ wanted: whole.length > 0 ? whole : rank.wanted, better: [] });
  const candidates = await db
    .selectFrom('search_index')
    .select([engineOf(db).place.as('place'), meets(rank).as('is_hit')])
    // If it knew the word to be common, the planner would read the table from its start.
    .where(sql<SqlBool>`tokens @@ (select ${leading})`)
    .limit(FEW + 1)
    .execute();
  if (candidates.length > FEW) return undefined;
  return candidates.filter(({ is_hit }) => is_hit).map(({ place }) => place);
}

/** Its index has no order, so a common word's page would mean sorting most of the site. */
async function* postgresHits(db: Database, rank: Rank, range: Range, order: Order) {
  const few = await fewPlaces(db, rank);
  if (few) {
    const places = few.filter((place) => place >= range.low && place <= range.high);
    const listed = sql<{ place: number }>`(select unnest(${places}::bigint[]) as place)`;
    if (places.length > 0)
      yield db.selectFrom(listed.as('listed')).select('place').orderBy('place', order);
    return;
  }

  const parts = splitByType(range);
  for (const part of order === 'asc' ? parts : parts.toReversed()) {
    const inOrder = within(db, part)
      .select(sql<number>`rowid`.as('place'))
      .orderBy('rowid', order);
    const stretch = inOrder.select('tokens').limit(STRETCH).as('stretch');
    yield db.selectFrom(stretch).select('place').where(meets(rank)).orderBy('place', order);

    const next = await inOrder.offset(sql.lit(STRETCH)).limit(1).executeTakeFirst();
    if (!next) continue;
    const rest = { ...part, [order === 'asc' ? 'low' : 'high']: next.place };
    yield sortedHits(db, rank, rest, order);
  }
}

/** Sorted queries that together give all hits in order. Stop asking once the page is full. */
export const hitsInOrder = (
  ...asked: [db: Database, rank: Rank, range: Range, order: Order]
): AsyncIterable<Hits> | Hits[] =>
  dialectOf(asked[0]) === 'postgres' ? postgresHits(...asked) : [sortedHits(...asked)];
