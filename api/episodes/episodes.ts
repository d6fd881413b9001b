import { recordAction } from '../audit/index.ts';
import {
  attachUpload,
  finishUpload,
  keepCover,
  saveCover,
  sweepMedia,
  trashEpisodeMedia,
} from '../media/index.ts';
import { announceEpisode } from '../notifications/index.ts';
import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import type { ReceivedFile } from '../platform/http/body.ts';
import { invalid, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { requireProgramPermission, touchProgram } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import { addEpisode } from './adding.ts';
import { adoptChapters } from './chapters/index.ts';
import { editEpisode } from './editing.ts';
import { awaitPublication, decidePublication } from './publishing.ts';
import { getEpisode, requireEditableEpisode } from './queries.ts';
import type { Episode, EpisodeChanges, NewEpisode } from './schemas.ts';
import { renderShowNotes } from './show-notes.ts';

export function blameUploadField(error: unknown): never {
  if (!(error instanceof Problem && error.status === 404)) throw error;
  throw invalid(
    'upload_id',
    'This upload has expired or is already in an episode. Upload the file again.',
  );
}

export async function createEpisode(
  platform: Platform,
  viewer: Viewer,
  fields: NewEpisode,
  cover?: ReceivedFile,
): Promise<Episode> {
  const { program_id, title, season, number } = fields;
  const { kind } = await requireProgramPermission(platform.db, viewer, program_id, 'publish');
  if (kind === 'podcast') {
    throw new Problem(409, "This program's episodes come from its feed. Move it here to upload.");
  }
  const publication = decidePublication(fields);
  const upload = await finishUpload(platform, viewer, fields.upload_id).catch(blameUploadField);
  const coverId = cover && (await saveCover(platform, cover));
  const notes = renderShowNotes(fields.description ?? '');
  const columns = {
    program_id,
    author_id: viewer.id,
    title,
    ...notes,
    season,
    number,
    explicit: toFlag(fields.explicit ?? false),
    cover_id: coverId,
    audio_id: upload.id,
    ...publication,
  };

  const id = await changeContent(platform.db, async (trx) => {
    // Checking the files took a while, in which the program may have gone.
    await requireProgramPermission(trx, viewer, program_id, 'publish');
    return addEpisode(trx, columns, async (episodeId) => {
      await attachUpload(trx, upload, episodeId).catch(blameUploadField);
      if (coverId) await keepCover(trx, coverId);
      await adoptChapters(trx, episodeId, upload);
      await awaitPublication(trx, episodeId, publication);
    });
  });
  return getEpisode(platform, viewer, id);
}

export async function updateEpisode(
  platform: Platform,
  viewer: Viewer,
  changes: EpisodeChanges,
  cover?: ReceivedFile,
): Promise<Episode> {
  const { id, title, description, season, number } = changes;
  await requireEditableEpisode(platform.db, viewer, id);
  const coverId = cover && (await saveCover(platform, cover));
  const notes = description === undefined ? {} : renderShowNotes(description);

  await editEpisode(platform.db, viewer, { id }, async (trx, current) => {
    const publication = decidePublication(changes, current);
    await trx
      .updateTable('episodes')
      .set({
        title,
        ...notes,
        season,
        number,
        explicit: toFlag(changes.explicit),
        cover_id: coverId ?? (changes.remove_cover ? null : undefined),
        ...publication,
        can_expire: publication.status === 'draft' ? undefined : 0,
        updated_at: Date.now(),
      })
      .where('id', '=', id)
      .execute();
    if (coverId) await keepCover(trx, coverId);
    if (coverId || changes.remove_cover) await enqueue(trx, sweepMedia, null);
    await awaitPublication(trx, id, publication);
    if (current.status !== 'published') await announceEpisode(trx, id, viewer.id);
    await touchProgram(trx, current.program_id);
  });
  return getEpisode(platform, viewer, id);
}

export const deleteEpisode = (db: Database, viewer: Viewer, id: string, reason?: string | null) =>
  changeContent(db, async (trx) => {
    const { program_id, title, author_id, team_role } = await requireEditableEpisode(
      trx,
      viewer,
      id,
    );
    await trashEpisodeMedia(trx, (eb) => eb('episodes.id', '=', id));
    await trx.deleteFrom('episodes').where('id', '=', id).execute();
    if (!team_role) {
      await recordAction(trx, viewer, {
        kind: 'episode.delete',
        target: { id, title },
        memberId: author_id,
        detail: reason,
      });
    }
    await enqueue(trx, sweepMedia, null);
    await touchProgram(trx, program_id);
  });
