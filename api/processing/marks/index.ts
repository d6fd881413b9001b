// Chapters, timed comments and the transcript follow the audio. What a trim cuts off waits in the
// row's `cut_marks` for it to be undone.
import type { Database } from '../../platform/database/index.ts';
import { appliedRecipe, findAudioRow, type AudioRow, type Recipe } from '../recipe.ts';
import { showChapters, takeChapters, type ChapterRow } from './chapters.ts';
import { moveComments, type TimedComment } from './comments.ts';
import { moveTranscript, type TranscriptCut } from './transcript.ts';

/** In the time of the original that each belongs to. */
interface Marks {
  chapters: ChapterRow[];
  comments: TimedComment[];
  transcript?: TranscriptCut;
  /** The chapters of the originals that are not in use, by their id. */
  shelved?: Record<string, ChapterRow[]>;
}

const marksOf = (row?: AudioRow): Marks =>
  row?.cut_marks ? (JSON.parse(row.cut_marks) as Marks) : { chapters: [], comments: [] };

/** Gives the row with chapters that will show once that original does. */
export function shelveChapters(row: AudioRow, originalId: string, chapters: ChapterRow[]) {
  const marks = marksOf(row);
  const shelved = { ...marks.shelved, [originalId]: chapters };
  return { ...row, cut_marks: JSON.stringify({ ...marks, shelved } satisfies Marks) };
}

export const findTranscriptCut = async (db: Database, episodeId: string) =>
  marksOf(await findAudioRow(db, episodeId)).transcript;

/** Gives the new `cut_marks`. Marks that another original has none of its own for keep their times. */
export async function moveMarks(trx: Database, row: AudioRow, next: Recipe) {
  const { episode_id: id } = row;
  const applied = appliedRecipe(row);
  const marks = marksOf(row);
  const { shown, all } = await takeChapters(trx, id, applied.start_seconds, marks.chapters);
  const transcript = await moveTranscript(trx, id, applied, next, marks.transcript);

  if (applied.source_id === next.source_id) {
    return JSON.stringify({
      chapters: await showChapters(trx, all, next),
      comments: await moveComments(trx, id, applied.start_seconds, next, marks.comments),
      transcript,
      shelved: marks.shelved,
    } satisfies Marks);
  }
  const { [next.source_id]: own = [], ...others } = marks.shelved ?? {};
  return JSON.stringify({
    chapters: await showChapters(trx, own.length > 0 ? own : shown, next),
    comments: await moveComments(trx, id, 0, next, []),
    transcript,
    shelved: { ...others, [applied.source_id]: all },
  } satisfies Marks);
}

export type { ChapterRow };
export { transcriptCutting } from './transcript.ts';
