// A trim hides the transcript's files at once, and a job then makes cut copies of them.
import { releaseEpisodeFiles } from '../../media/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { enqueue, type JobName } from '../../platform/jobs/job.ts';
import { isTrimmed, type Recipe } from '../recipe.ts';

export interface TranscriptCut {
  /** The original that the uncut files belong to, and where in it their time begins. */
  sourceId: string;
  offset: number;
  /** What listeners get of them, in their own time. */
  start: number;
  end: number | null;
}

/** Episodes run it, since they depend on processing and not the other way round. */
export const transcriptCutting: JobName<{ episodeId: string }> = {
  kind: 'episodes.cut-transcript',
};

type Kind = 'transcript' | 'uncut-transcript';

export async function moveTranscript(
  trx: Database,
  episodeId: string,
  applied: Recipe,
  next: Recipe,
  earlier?: TranscriptCut,
): Promise<TranscriptCut | undefined> {
  const files = await trx
    .selectFrom('episode_files')
    .select(['id', 'kind'])
    .where('episode_id', '=', episodeId)
    .where('size_bytes', 'is not', null)
    .execute();
  const idsOf = (kind: Kind) => files.filter((file) => file.kind === kind).map(({ id }) => id);
  const relabel = (ids: string[], kind: Kind) =>
    trx.updateTable('episode_files').set({ kind, is_indexed: 0 }).where('id', 'in', ids).execute();

  const isSameSource = applied.source_id === next.source_id;
  const canRecut = earlier?.sourceId === next.source_id && idsOf('uncut-transcript').length > 0;
  const kind = canRecut ? 'uncut-transcript' : 'transcript';
  const whole = idsOf(kind);
  if (whole.length === 0 || !(canRecut || isSameSource || isTrimmed(next))) return earlier;

  await releaseEpisodeFiles(trx, episodeId, [canRecut ? 'transcript' : 'uncut-transcript']);
  const offsetOfShown = isSameSource ? applied.start_seconds : 0;
  const offset = canRecut ? earlier.offset : offsetOfShown;
  const start = next.start_seconds - offset;
  const end = next.end_seconds === null ? null : next.end_seconds - offset;
  if (start === 0 && end === null) {
    await relabel(whole, 'transcript');
    return undefined;
  }
  await relabel(whole, 'uncut-transcript');
  await enqueue(trx, transcriptCutting, { episodeId });
  return { sourceId: next.source_id, offset, start, end };
}
