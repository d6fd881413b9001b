import type { Upload } from '../../media/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { invalid } from '../../platform/http/problem.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { changeExtras } from '../extras.ts';
import type { Chapter } from './schemas.ts';

function requireSoundStarts(chapters: Chapter[], durationSeconds: number | null) {
  const taken = new Set<number>();
  for (const [index, { start_seconds }] of chapters.entries()) {
    const refuse = (message: string) => invalid(`chapters.${index}.start_seconds`, message);
    if (taken.has(start_seconds)) throw refuse('Another chapter starts at this time');
    if (start_seconds >= (durationSeconds ?? Infinity))
      throw refuse('The episode ends before this');
    taken.add(start_seconds);
  }
}

export const chaptersIn = ({ tags, duration_seconds }: Upload, episode_id: string) =>
  (tags.chapters ?? [])
    .filter(({ start_seconds }) => start_seconds < duration_seconds)
    .map((chapter) => ({
      ...chapter,
      episode_id,
      end_seconds: null,
      url: chapter.url ?? null,
      image_url: null,
      is_listed: 1 as const,
    }));

/** Gives a new episode the chapters that its file came with. */
export async function adoptChapters(trx: Database, episodeId: string, upload: Upload) {
  const rows = chaptersIn(upload, episodeId);
  if (rows.length > 0) await trx.insertInto('episode_chapters').values(rows).execute();
}

/** Replaces the table of contents. Pictures and unlisted chapters that a feed brought are kept. */
export const saveChapters = (db: Database, viewer: Viewer, id: string, chapters: Chapter[]) =>
  changeExtras(db, viewer, { id, what: 'Chapters' }, async (trx, episode) => {
    requireSoundStarts(chapters, episode.duration_seconds);
    const before = await trx
      .deleteFrom('episode_chapters')
      .where('episode_id', '=', id)
      .returningAll()
      .execute();
    const byStart = new Map(before.map((row) => [row.start_seconds, row]));
    const byTitle = new Map(before.map((row) => [row.title, row]));
    const listed = chapters.map(({ start_seconds, title, url }) => ({
      episode_id: id,
      start_seconds,
      end_seconds: null,
      title,
      url: url ?? null,
      image_url: (byStart.get(start_seconds) ?? byTitle.get(title))?.image_url ?? null,
      is_listed: 1 as const,
    }));
    const starts = new Set(chapters.map(({ start_seconds }) => start_seconds));
    const unlisted = before.filter((row) => !row.is_listed && !starts.has(row.start_seconds));
    const rows = [...listed, ...unlisted];
    if (rows.length > 0) await trx.insertInto('episode_chapters').values(rows).execute();
  });
