import { encodeAsset, FfmpegError, sweepMedia } from '../media/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { touchProgram } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';

/** Makes the MP3 that takes a WAV or Ogg file's place for listeners. The original is kept. */
export const encodeEpisode: Job<{ episodeId: string }> = {
  kind: 'episodes.encode',

  async run(platform, { episodeId }, signal) {
    const original = await platform.db
      .selectFrom('episodes')
      .innerJoin('audio_assets', 'audio_assets.id', 'episodes.audio_id')
      .selectAll('audio_assets')
      .where('episodes.id', '=', episodeId)
      .where('audio_assets.format', 'in', ['wav', 'ogg'])
      .executeTakeFirst();
    if (!original) return;

    const mp3 = await encodeAsset(platform, original, signal).catch((error: unknown) => {
      // Saving the episode tries again.
      if (!(error instanceof FfmpegError && error.isMissing)) throw error;
    });
    if (!mp3) return;
    await changeContent(platform.db, async (trx) => {
      const episode = await trx
        .updateTable('episodes')
        .set({ audio_id: mp3.id, updated_at: Date.now() })
        .where('id', '=', episodeId)
        .returning(['id', 'program_id'])
        .executeTakeFirst();
      await trx
        .insertInto('audio_assets')
        .values({ ...mp3, episode_id: episode?.id ?? null })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      // The episode may have been deleted while we encoded.
      await (episode ? touchProgram(trx, episode.program_id) : enqueue(trx, sweepMedia, null));
    });
  },

  giveUp: ({ db }, { episodeId }) =>
    changeContent(db, async (trx) => {
      await trx
        .updateTable('episodes')
        .set({ encoding_failed: 1 })
        .where('id', '=', episodeId)
        .execute();
    }),
};
