import { keepPicture, savePicture, sweepMedia } from '../media/index.ts';
import type { ReceivedFile } from '../platform/http/body.ts';
import { invalid } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { changeContent } from '../site/index.ts';
import { handleFault } from './registration.ts';
import type { ProfileChanges, UserRow } from './schemas.ts';
import { requireUser, touchOwnedPrograms } from './users.ts';

export async function updateProfile(
  platform: Platform,
  viewer: Viewer,
  { user_id, name, bio, remove_avatar }: ProfileChanges,
  avatar?: ReceivedFile,
): Promise<UserRow> {
  let avatarId: string | null | undefined;
  if (avatar) avatarId = await savePicture(platform, 'avatar', avatar);
  else if (remove_avatar) avatarId = null;

  return changeContent(platform.db, async (trx) => {
    const before = await requireUser(trx, viewer.id);
    const handle = user_id ?? before.handle;
    const fault = handle !== before.handle && (await handleFault(trx, handle));
    if (fault) throw invalid('user_id', fault);

    const user = await trx
      .updateTable('users')
      .set({ handle, name, bio, avatar_id: avatarId })
      .where('id', '=', viewer.id)
      .returningAll()
      .executeTakeFirstOrThrow();
    if (avatarId) await keepPicture(trx, avatarId);
    if (before.avatar_id && avatarId !== undefined) await enqueue(trx, sweepMedia, null);
    if (user.name !== before.name) await touchOwnedPrograms(trx, user.id);
    return user;
  });
}
