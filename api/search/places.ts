// An entry's key is its place among equally good matches: by type, then by time. Reading the
// index in key order thus gives the first page without sorting all that matches.
import type { Database } from '../platform/database/index.ts';
import { MINUTE_MS } from '../platform/units.ts';
import type { Document } from './documents.ts';
import type { SearchType } from './schemas.ts';

// With the type, these fill the 53 bits that a number holds exactly.
const MINUTES = 2 ** 27;
const PER_MINUTE = 2 ** 24;
const PER_TYPE = MINUTES * PER_MINUTE;

const LAST_TO_FIRST: SearchType[] = ['post', 'episode', 'user', 'program'];

/** Both ends belong to it. */
export interface Range {
  low: number;
  high: number;
}

export function rangeOf(type?: SearchType): Range {
  if (!type) return { low: 0, high: LAST_TO_FIRST.length * PER_TYPE - 1 };
  const low = LAST_TO_FIRST.indexOf(type) * PER_TYPE;
  return { low, high: low + PER_TYPE - 1 };
}

/** The parts of the range that each hold one type, lowest first. */
export const splitByType = (range: Range): Range[] =>
  LAST_TO_FIRST.map(rangeOf)
    .map(({ low, high }) => ({ low: Math.max(low, range.low), high: Math.min(high, range.high) }))
    .filter(({ low, high }) => low <= high);

/** Gives each document a free place, in rising order, which is how FTS5 writes fastest. */
export async function assignPlaces(trx: Database, documents: Document[]) {
  const lastTaken = new Map<number, number>();
  const placed = [];
  for (const document of documents.toSorted((a, b) => a.time - b.time)) {
    const minute = Math.min(Math.max(Math.floor(document.time / MINUTE_MS), 0), MINUTES - 1);
    const first = rangeOf(document.type).low + minute * PER_MINUTE;
    const place = (lastTaken.get(first) ?? (await lastPlaceFrom(trx, first))) + 1;
    lastTaken.set(first, place);
    placed.push({ place, document });
  }
  return placed.sort((a, b) => a.place - b.place);
}

async function lastPlaceFrom(trx: Database, first: number) {
  const { place } = await trx
    .selectFrom('search_entries')
    .select((eb) => eb.fn.max<number | null>('place').as('place'))
    .where((eb) => eb.between('place', first, first + PER_MINUTE - 1))
    .executeTakeFirstOrThrow();
  return place ?? first;
}
