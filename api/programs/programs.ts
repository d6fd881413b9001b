import { v5 as uuidV5 } from 'uuid';
import { generateCover, keepCover, saveCover, sweepMedia } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import type { ReceivedFile } from '../platform/http/body.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { changeContent } from '../site/index.ts';
import { holdForApproval } from './approval.ts';
import { authorizeEdit } from './editing.ts';
import { feedUrl, getProgram, requireProgramPermission } from './queries.ts';
import type { NewProgram, Program, ProgramChanges } from './schemas.ts';

const PODCAST_GUID_NAMESPACE = 'ead4c236-bf58-58c6-a2c6-a6b28d128cb6';

/** The podcast namespace's rule. It is worked out once, and stays when the feed moves. */
export const podcastGuid = (feedAddress: string) =>
  uuidV5(feedAddress.replace(/^\w+:\/\/|\/+$/g, ''), PODCAST_GUID_NAMESPACE);

export async function createProgram(
  platform: Platform,
  viewer: Viewer,
  fields: NewProgram,
  cover?: ReceivedFile,
): Promise<Program> {
  const id = newId();
  const coverId = await (cover ? saveCover(platform, cover) : generateCover(platform, id));

  await changeContent(platform.db, async (trx) => {
    const now = Date.now();
    await trx
      .insertInto('programs')
      .values({
        id,
        guid: podcastGuid(feedUrl(platform.config.siteUrl, id)),
        kind: fields.kind,
        title: fields.title,
        description: fields.description ?? '',
        genre: fields.genre ?? 'Society & Culture',
        language: fields.language ?? 'en',
        explicit: toFlag(fields.explicit ?? false),
        cover_id: coverId,
        status: 'active',
        created_at: now,
        updated_at: now,
      })
      .execute();
    await trx
      .insertInto('program_members')
      .values({ program_id: id, user_id: viewer.id, role: 'owner' })
      .execute();
    await keepCover(trx, coverId);
    await holdForApproval(trx, id, viewer.id);
  });
  return getProgram(platform, viewer, id);
}

export async function updateProgram(
  platform: Platform,
  viewer: Viewer,
  { id, remove_cover, explicit, ...text }: ProgramChanges,
  cover?: ReceivedFile,
): Promise<Program> {
  await requireProgramPermission(platform.db, viewer, id, 'edit');
  let coverId: string | undefined;
  if (cover) coverId = await saveCover(platform, cover);
  else if (remove_cover) coverId = await generateCover(platform, id);

  await changeContent(platform.db, async (trx) => {
    await authorizeEdit(trx, viewer, id);
    await trx
      .updateTable('programs')
      .set({ ...text, explicit: toFlag(explicit), cover_id: coverId, updated_at: Date.now() })
      .where('id', '=', id)
      .execute();

    if (!coverId) return;
    await keepCover(trx, coverId);
    await enqueue(trx, sweepMedia, null);
  });
  return getProgram(platform, viewer, id);
}

/** Dates the program's feed anew. */
export async function touchProgram(trx: Database, id: string) {
  await trx.updateTable('programs').set({ updated_at: Date.now() }).where('id', '=', id).execute();
}
