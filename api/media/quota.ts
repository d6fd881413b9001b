import { z } from '@hono/zod-openapi';
import type { Database } from '../platform/database/index.ts';
import { invalid } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { describeBytes } from '../platform/units.ts';

export const storageUseSchema = z
  .object({
    used_bytes: z.int(),
    quota_bytes: z.int().nullable().describe('Null for admins, who have no quota.'),
  })
  .openapi('StorageUse');

export type StorageUse = z.infer<typeof storageUseSchema>;

/** Audio as it was uploaded, in episodes or still on its way to one. */
async function usedBytes(db: Database, userId: string): Promise<number> {
  const sizes = db
    .selectFrom('audio_assets')
    .select('size_bytes')
    .where('uploader_id', '=', userId)
    .where('episode_id', 'is not', null)
    .unionAll(
      db
        .selectFrom('uploads')
        .select('size_bytes')
        .where('user_id', '=', userId)
        .where('expires_at', '>', Date.now()),
    );
  const { total } = await db
    .selectFrom(sizes.as('sizes'))
    .select((eb) => eb.fn.sum<number | null>('size_bytes').as('total'))
    .executeTakeFirstOrThrow();
  return total ?? 0;
}

export const storageUse = async (
  { db, config }: Pick<Platform, 'db' | 'config'>,
  viewer: Pick<Viewer, 'id' | 'role'>,
): Promise<StorageUse> => ({
  used_bytes: await usedBytes(db, viewer.id),
  quota_bytes: viewer.role === 'admin' ? null : config.memberQuotaBytes,
});

export async function requireQuota(
  platform: Pick<Platform, 'db' | 'config'>,
  viewer: Viewer,
  sizeBytes: number,
) {
  const { used_bytes: used, quota_bytes: quota } = await storageUse(platform, viewer);
  if (quota === null || used + sizeBytes <= quota) return;
  throw invalid(
    'file',
    `This file does not fit your quota of ${describeBytes(quota)}, of which you have used ` +
      `${describeBytes(used)}. Delete an episode, or ask the admin for more room.`,
    413,
  );
}
