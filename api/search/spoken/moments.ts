import type { Timing } from '../../episodes/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { excerpt, startOfBestMatch } from '../text/highlight.ts';
import type { Term } from '../text/words.ts';
import { spokenConditions } from '../tokens.ts';
import { hitsOf, transcriptOfHit } from './matches.ts';
import { PER_TRANSCRIPT } from './places.ts';

/** By transcript: its first passage with the whole words, or else with their beginnings. */
async function firstPassages(db: Database, places: number[], terms: Term[]) {
  const range = { low: Math.min(...places), high: Math.max(...places) + PER_TRANSCRIPT - 1 };
  const passages = [];
  for (const wanted of spokenConditions(terms).toReversed()) {
    const firsts = db
      .selectFrom(hitsOf(db, wanted, range).as('hits'))
      .select((eb) => eb.fn.min<number>('hits.place').as('place'))
      .where(transcriptOfHit, 'in', places)
      .groupBy(transcriptOfHit);
    passages.push(
      ...(await db
        .selectFrom('spoken_passages')
        .selectAll()
        .where('place', 'in', firsts)
        .execute()),
    );
  }
  return new Map(passages.map((row) => [row.place - (row.place % PER_TRANSCRIPT), row]));
}

/** Where the terms are said in each of these transcripts, by its place. */
export async function findMoments(db: Database, places: number[], terms: Term[]) {
  const passages = places.length > 0 ? await firstPassages(db, places, terms) : [];
  return new Map(
    [...passages].map(([place, { paragraph, speaker, text, timings }]) => {
      const matchOffset = startOfBestMatch(text, terms);
      const timing = (JSON.parse(timings) as Timing[]).findLast(([at]) => at <= matchOffset);
      const spoken = { start_seconds: timing?.[1] ?? null, speaker };
      return [place, { paragraph, spoken, segments: excerpt(text, terms) }];
    }),
  );
}
