// Chapters and timed comments follow a trim. Those that it cuts off wait for it to be undone.
import type { Selectable } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { appliedRecipe, type AudioRow, type Recipe } from './recipe.ts';

type Chapter = Selectable<Tables['episode_chapters']>;

/** In the original's time. */
interface Marks {
  chapters: Chapter[];
  comments: { id: string; at_seconds: number }[];
}

const CHAPTERS_PER_INSERT = 500;

const rounded = (seconds: number) => Math.max(0, Math.round(seconds * 1000) / 1000);

const moved = (chapter: Chapter, seconds: number): Chapter => ({
  ...chapter,
  start_seconds: rounded(chapter.start_seconds + seconds),
  end_seconds: chapter.end_seconds && rounded(chapter.end_seconds + seconds),
});

async function moveChapters(trx: Database, row: AudioRow, next: Recipe, waiting: Chapter[]) {
  const offset = appliedRecipe(row).start_seconds;
  const shown = await trx
    .deleteFrom('episode_chapters')
    .where('episode_id', '=', row.episode_id)
    .returningAll()
    .execute();
  // The chapter that the last trim cut into is in both lists.
  const cutInto = waiting.findLast(({ start_seconds }) => start_seconds < offset);
  const own = shown.filter((one) => one.start_seconds > 0 || one.title !== cutInto?.title);
  const merged = [...waiting, ...own.map((chapter) => moved(chapter, offset))];
  const all = [...new Map(merged.map((chapter) => [chapter.start_seconds, chapter])).values()];
  all.sort((a, b) => a.start_seconds - b.start_seconds);

  const [start, end] = [next.start_seconds, next.end_seconds ?? Infinity];
  const isInside = ({ start_seconds }: Chapter) => start_seconds >= start && start_seconds < end;
  const opening = all.findLast(({ start_seconds }) => start_seconds <= start);
  const kept = all
    .filter((one) => isInside(one) || (one === opening && (one.end_seconds ?? end) > start))
    .map((chapter) => moved(chapter, -start));
  while (kept.length > 0) {
    await trx.insertInto('episode_chapters').values(kept.splice(0, CHAPTERS_PER_INSERT)).execute();
  }
  return all.filter((chapter) => !isInside(chapter));
}

async function moveComments(
  trx: Database,
  row: AudioRow,
  next: Recipe,
  waiting: Marks['comments'],
) {
  const offset = appliedRecipe(row).start_seconds;
  const timed = await trx
    .selectFrom('comments')
    .select(['id', 'at_seconds'])
    .where('episode_id', '=', row.episode_id)
    .where('at_seconds', 'is not', null)
    .execute();
  const shown = timed.map(({ id, at_seconds }) => ({ id, at_seconds: (at_seconds ?? 0) + offset }));
  const cut: Marks['comments'] = [];
  for (const comment of [...waiting, ...shown]) {
    const { id, at_seconds } = comment;
    const isKept = at_seconds >= next.start_seconds && at_seconds <= (next.end_seconds ?? Infinity);
    if (!isKept) cut.push(comment);
    await trx
      .updateTable('comments')
      .set({ at_seconds: isKept ? Math.round(at_seconds - next.start_seconds) : null })
      .where('id', '=', id)
      .execute();
  }
  return cut;
}

/** Gives the new `cut_marks`. Nothing is known of another original's timing, so nothing moves. */
export async function moveMarks(trx: Database, row: AudioRow, next: Recipe) {
  if (appliedRecipe(row).source_id !== next.source_id) return null;
  const waiting = JSON.parse(row.cut_marks ?? '{"chapters":[],"comments":[]}') as Marks;
  return JSON.stringify({
    chapters: await moveChapters(trx, row, next, waiting.chapters),
    comments: await moveComments(trx, row, next, waiting.comments),
  } satisfies Marks);
}
