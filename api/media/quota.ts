import { z } from '@hono/zod-openapi';
import type { Database } from '../platform/database/index.ts';
import { invalid } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { describeBytes, MB } from '../platform/units.ts';
import { loadSite } from '../site/index.ts';

export const storageUseSchema = z
  .object({
    used_bytes: z.int(),
    quota_bytes: z.int().nullable().describe('Null for admins, who have no quota.'),
  })
  .openapi('StorageUse');

export type StorageUse = z.infer<typeof storageUseSchema>;

/** Audio as it was uploaded, in episodes or still on its way to one. */
const countedSizes = (db: Database) =>
  db
    .selectFrom('audio_assets')
    .select(['uploader_id as user_id', 'size_bytes'])
    .where('episode_id', 'is not', null)
    .unionAll(
      db
        .selectFrom('uploads')
        .select(['user_id', 'size_bytes'])
        .where('expires_at', '>', Date.now()),
    )
    .as('sizes');

/** The site's own setting wins over MEMBER_QUOTA_MB. */
async function memberQuotaBytes({ db, config }: Pick<Platform, 'db' | 'config'>) {
  const { member_quota_mb } = await loadSite(db);
  return member_quota_mb === null ? config.memberQuotaBytes : member_quota_mb * MB;
}

export async function storageUse(
  platform: Pick<Platform, 'db' | 'config'>,
  viewer: Pick<Viewer, 'id' | 'role'>,
): Promise<StorageUse> {
  const { total } = await platform.db
    .selectFrom(countedSizes(platform.db))
    .select((eb) => eb.fn.sum<number | null>('size_bytes').as('total'))
    .where('user_id', '=', viewer.id)
    .executeTakeFirstOrThrow();
  return {
    used_bytes: total ?? 0,
    quota_bytes: viewer.role === 'admin' ? null : await memberQuotaBytes(platform),
  };
}

export async function biggestMembers(platform: Platform, limit: number) {
  const quota = await memberQuotaBytes(platform);
  const uses = platform.db
    .selectFrom(countedSizes(platform.db))
    .select((eb) => ['user_id', eb.fn.sum<number>('size_bytes').as('used_bytes')])
    .where('user_id', 'is not', null)
    .groupBy('user_id');
  const members = await platform.db
    .selectFrom(uses.as('uses'))
    .innerJoin('users', 'users.id', 'uses.user_id')
    .select(['users.handle as user_id', 'users.name', 'users.role', 'used_bytes'])
    .orderBy('used_bytes', 'desc')
    .limit(limit)
    .execute();
  return members.map(({ role, ...use }) => ({
    ...use,
    quota_bytes: role === 'admin' ? null : quota,
  }));
}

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
