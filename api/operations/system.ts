import { readFile } from 'node:fs/promises';
import { findPackageJSON } from 'node:module';
import { hasFfmpeg } from '../media/index.ts';
import type { Platform } from '../platform/index.ts';
import type { SystemState } from './schemas.ts';

async function readVersion() {
  const manifest = await readFile(findPackageJSON(import.meta.url) ?? 'package.json', 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

export const getSystemState = async ({ config, mailer }: Platform): Promise<SystemState> => ({
  version: await readVersion(),
  node_version: process.versions.node,
  database: config.databaseUrl ? 'postgres' : 'sqlite',
  mail_delivery: mailer.delivery,
  has_ffmpeg: await hasFfmpeg(config),
});
