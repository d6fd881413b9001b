import { hasFfmpeg } from '../media/index.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import { VERSION } from '../platform/version.ts';
import type { SystemState } from './schemas.ts';

export async function getSystemState({ db, config, mailer }: Platform): Promise<SystemState> {
  const backup = await db.selectFrom('last_backup').select('made_at').executeTakeFirst();
  return {
    version: VERSION,
    node_version: process.versions.node,
    database: config.databaseUrl ? 'postgres' : 'sqlite',
    mail_delivery: mailer.delivery,
    has_ffmpeg: await hasFfmpeg(config),
    backed_up_at: backup ? isoTime(backup.made_at) : null,
  };
}
