import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { sweepMedia } from './sweep.ts';

/** Takes an episode's files of these kinds from it, and has them removed. */
export async function releaseEpisodeFiles(
  trx: Database,
  episodeId: string,
  kinds: Tables['episode_files']['kind'][],
) {
  await trx
    .updateTable('episode_files')
    .set({ episode_id: null })
    .where('episode_id', '=', episodeId)
    .where('kind', 'in', kinds)
    .execute();
  await enqueue(trx, sweepMedia, null);
}
