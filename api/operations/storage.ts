import { biggestMembers } from '../media/index.ts';
import type { Platform } from '../platform/index.ts';
import type { SiteStorage } from './schemas.ts';

const MEMBER_COUNT = 10;

export async function getStorage(platform: Platform): Promise<SiteStorage> {
  const { db, scratch, config } = platform;
  const sizesIn = (table: 'uploads' | 'episode_files' | 'images' | 'pictures') =>
    db.selectFrom(table).select((eb) => eb.fn.sum<number | null>('size_bytes').as('bytes'));
  const total = async (sizes: ReturnType<typeof sizesIn>) =>
    (await sizes.executeTakeFirstOrThrow()).bytes ?? 0;
  const pictureBytes = (await total(sizesIn('images'))) + (await total(sizesIn('pictures')));

  const { audio, derived } = await db
    .selectFrom('audio_assets')
    .select(({ fn }) => {
      const bytes = fn.sum<number | null>('size_bytes');
      return [
        bytes.filterWhere('uploader_id', 'is not', null).as('audio'),
        bytes.filterWhere('uploader_id', 'is', null).as('derived'),
      ];
    })
    .where('access', '!=', 'gone')
    .where('tail_of', 'is', null)
    .executeTakeFirstOrThrow();
  return {
    kinds: [
      { kind: 'audio', bytes: audio ?? 0 },
      { kind: 'derived', bytes: derived ?? 0 },
      { kind: 'uploads', bytes: await total(sizesIn('uploads')) },
      { kind: 'pictures', bytes: pictureBytes },
      { kind: 'extras', bytes: await total(sizesIn('episode_files')) },
    ],
    members: await biggestMembers(platform, MEMBER_COUNT),
    bucket: config.s3?.bucket ?? null,
    free_bytes: await scratch.freeBytes(),
    reserve_bytes: config.diskReserveBytes,
  };
}
