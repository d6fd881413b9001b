// Episodes that Skywave makes by itself, with no member's call behind them.
import type { ExpressionBuilder } from 'kysely';
import { sweepMedia, trashEpisodeMedia, type AudioAsset } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { toFlag, type Tables } from '../platform/database/schema.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { addEpisode } from './adding.ts';
import type { Chapter } from './chapters/index.ts';
import { decidePublication } from './publishing.ts';
import { renderShowNotes } from './show-notes.ts';

interface RecordedEpisode {
  programId: string;
  authorId: string | null;
  title: string;
  status: 'draft' | 'published';
  audio: AudioAsset;
  chapters: Chapter[];
}

/** Call it inside `changeContent`. Gives the new episode's id. */
export function addRecordedEpisode(trx: Database, episode: RecordedEpisode) {
  const { programId, authorId, title, status, audio, chapters } = episode;
  const columns = {
    program_id: programId,
    author_id: authorId,
    title,
    ...renderShowNotes(''),
    explicit: toFlag(false),
    audio_id: audio.id,
    ...decidePublication({ status }),
    can_expire: toFlag(status === 'draft'),
  };
  return addEpisode(trx, columns, async (episode_id) => {
    await trx
      .insertInto('audio_assets')
      .values({ ...audio, episode_id })
      .execute();
    const rows = chapters.map((chapter) => ({ ...chapter, episode_id }));
    if (rows.length > 0) await trx.insertInto('episode_chapters').values(rows).execute();
  });
}

/** Deletes the program's recordings from before that time which were never let out. */
export const removeExpiredEpisodes = (db: Database, programId: string, madeBefore: number) =>
  db.transaction().execute(async (trx) => {
    const isExpired = (eb: ExpressionBuilder<Tables, 'episodes'>) =>
      eb
        .and({ program_id: programId, 'episodes.status': 'draft', can_expire: 1 })
        .and('episodes.created_at', '<', madeBefore);
    await trashEpisodeMedia(trx, isExpired);
    const { numDeletedRows } = await trx
      .deleteFrom('episodes')
      .where(isExpired)
      .executeTakeFirstOrThrow();
    if (numDeletedRows > 0) await enqueue(trx, sweepMedia, null);
  });
