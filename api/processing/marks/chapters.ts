import type { Selectable } from 'kysely';
import type { Database } from '../../platform/database/index.ts';
import type { Tables } from '../../platform/database/schema.ts';
import type { Recipe } from '../recipe.ts';

export type ChapterRow = Selectable<Tables['episode_chapters']>;

const CHAPTERS_PER_INSERT = 500;

const rounded = (seconds: number) => Math.max(0, Math.round(seconds * 1000) / 1000);

const moved = (chapter: ChapterRow, seconds: number): ChapterRow => ({
  ...chapter,
  start_seconds: rounded(chapter.start_seconds + seconds),
  end_seconds: chapter.end_seconds && rounded(chapter.end_seconds + seconds),
});

const byStart = (one: ChapterRow, other: ChapterRow) => one.start_seconds - other.start_seconds;

/** Removes the chapters that are shown. `all` has the waiting ones too, in the original's time. */
export async function takeChapters(
  trx: Database,
  episodeId: string,
  offset: number,
  waiting: ChapterRow[],
) {
  const shown = await trx
    .deleteFrom('episode_chapters')
    .where('episode_id', '=', episodeId)
    .returningAll()
    .execute();
  // The chapter that the last trim cut into is in both lists.
  const cutInto = waiting.findLast(({ start_seconds }) => start_seconds < offset);
  const own = shown.filter((one) => one.start_seconds > 0 || one.title !== cutInto?.title);
  const merged = [...waiting, ...own.map((chapter) => moved(chapter, offset))];
  const all = [...new Map(merged.map((chapter) => [chapter.start_seconds, chapter])).values()];
  return { shown: shown.sort(byStart), all: all.sort(byStart) };
}

/** Stores those that the trim keeps, and gives the rest. */
export async function showChapters(trx: Database, all: ChapterRow[], next: Recipe) {
  const [start, end] = [next.start_seconds, next.end_seconds ?? Infinity];
  const isInside = ({ start_seconds }: ChapterRow) => start_seconds >= start && start_seconds < end;
  const opening = all.findLast(({ start_seconds }) => start_seconds <= start);
  const kept = all
    .filter((one) => isInside(one) || (one === opening && (one.end_seconds ?? end) > start))
    .map((chapter) => moved(chapter, -start));
  while (kept.length > 0) {
    await trx.insertInto('episode_chapters').values(kept.splice(0, CHAPTERS_PER_INSERT)).execute();
  }
  return all.filter((chapter) => !isInside(chapter));
}
