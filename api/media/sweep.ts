import type { Platform } from '../platform/index.ts';
import { recurringJob } from '../platform/jobs/job.ts';
import { moveToTrash } from '../platform/trash.ts';
import { DAY_MS, HOUR_MS } from '../platform/units.ts';
import { audioKey, encodedId } from './assets.ts';
import { coverKey } from './covers.ts';
import { sweepEpisodeFiles } from './episode-files.ts';
import { measurePictures } from './picture-bytes.ts';
import { sweepPictures } from './pictures.ts';
import { sweepPieces } from './pieces/index.ts';
import { discardUpload, UPLOAD_LIFETIME_MS } from './uploads.ts';

async function sweepUploads(platform: Platform) {
  const uploads = platform.db.selectFrom('uploads').select('id');
  for (const { id } of await uploads.where('expires_at', '<', Date.now()).execute()) {
    await discardUpload(platform, id);
  }
  await sweepPieces(platform);
  await platform.scratch.removeUntouchedSince(Date.now() - UPLOAD_LIFETIME_MS - HOUR_MS);
}

async function sweepAudio(platform: Platform) {
  const { db } = platform;
  // What a killed process was making. The run after it has made its own.
  await db
    .updateTable('audio_assets')
    .set({ episode_id: null })
    .where('access', '=', 'making')
    .where('created_at', '<', Date.now() - DAY_MS)
    .execute();
  const assets = db.selectFrom('audio_assets').select(['id', 'format', 'role']);
  for (const { id, format, role } of await assets.where('episode_id', 'is', null).execute()) {
    await moveToTrash(platform, audioKey(id), `${format.toUpperCase()} ${role}`);
    // An encoding that was interrupted has a file but no row.
    await moveToTrash(platform, audioKey(encodedId(id)), 'MP3 edition');
    await db.deleteFrom('audio_assets').where('id', '=', id).execute();
  }
}

async function sweepCovers(platform: Platform) {
  const { db } = platform;
  const unused = await db
    .selectFrom('images')
    .select('id')
    .where('keep_until', '<', Date.now())
    .where((eb) =>
      eb.not(
        eb.exists(
          eb.selectFrom('programs').select('programs.id').whereRef('cover_id', '=', 'images.id'),
        ),
      ),
    )
    .where((eb) =>
      eb.not(
        eb.exists(
          eb.selectFrom('episodes').select('episodes.id').whereRef('cover_id', '=', 'images.id'),
        ),
      ),
    )
    .execute();
  for (const { id } of unused) {
    await moveToTrash(platform, coverKey(id), 'Cover');
    await db.deleteFrom('images').where('id', '=', id).execute();
  }
}

/** Trashes files that nothing uses, each before its row goes, so that a crash leaves no stray. */
export const sweepMedia = recurringJob('media.sweep', HOUR_MS, async (platform) => {
  await sweepUploads(platform);
  await sweepAudio(platform);
  await sweepEpisodeFiles(platform);
  await sweepCovers(platform);
  await sweepPictures(platform);
  await measurePictures(platform);
  // Last, since it needs a permission of its own in a bucket.
  await platform.storage.removeUnfinished(Date.now() - DAY_MS);
});
