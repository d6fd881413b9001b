import { hasFfmpeg } from '../media/index.ts';
import type { Platform } from '../platform/index.ts';
import { VERSION } from '../platform/version.ts';
import type { SystemState } from './schemas.ts';

export const getSystemState = async ({ config, mailer }: Platform): Promise<SystemState> => ({
  version: VERSION,
  node_version: process.versions.node,
  database: config.databaseUrl ? 'postgres' : 'sqlite',
  mail_delivery: mailer.delivery,
  has_ffmpeg: await hasFfmpeg(config),
});
