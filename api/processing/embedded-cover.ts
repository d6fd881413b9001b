import { stat } from 'node:fs/promises';
import {
  COVER_FILE,
  FfmpegError,
  keepCover,
  saveCover,
  writeEmbeddedPicture,
  type AudioAsset,
} from '../media/index.ts';
import { Problem } from '../platform/http/problem.ts';
import { isOutage } from '../platform/outage.ts';
import { touchProgram } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import type { Workbench } from './workbench.ts';

/**
 * Only in place of a generated cover. Where a program has art, the picture in its files is mostly
 * that same art, and the episode would keep it after the program had changed it.
 */
export async function adoptEmbeddedCover(bench: Workbench, episodeId: string, source: AudioAsset) {
  const { platform, signal } = bench;
  const bare = await platform.db
    .selectFrom('episodes')
    .innerJoin('programs', 'programs.id', 'episodes.program_id')
    .innerJoin('images', 'images.id', 'programs.cover_id')
    .select('episodes.program_id')
    .where('episodes.id', '=', episodeId)
    .where('episodes.cover_id', 'is', null)
    .where('episodes.enclosure_url', 'is', null)
    .where('images.generated', '=', 1)
    .executeTakeFirst();
  if (!bare) return;

  const path = bench.newPath();
  try {
    const file = await bench.fetch(source);
    await writeEmbeddedPicture({ config: platform.config, file, outputPath: path, signal });
    const { size: sizeBytes } = await stat(path);
    if (sizeBytes > COVER_FILE.maxBytes) return;
    const coverId = await saveCover(platform, { path, name: 'cover', sizeBytes });
    await changeContent(platform.db, async (trx) => {
      await trx
        .updateTable('episodes')
        .set({ cover_id: coverId, updated_at: Date.now() })
        .where('id', '=', episodeId)
        .where('cover_id', 'is', null)
        .execute();
      await keepCover(trx, coverId);
      await touchProgram(trx, bare.program_id);
    });
  } catch (error) {
    // A broken picture must not cost the audio.
    if (isOutage(error) || !(error instanceof FfmpegError || error instanceof Problem)) throw error;
  }
}
