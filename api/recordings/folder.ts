// A recording's folder holds one file for each stretch of one format. The names say all that is
// needed to read them, so a crash leaves nothing half described.
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { StreamFormat } from '../frames/index.ts';
import type { StreamFile } from '../media/index.ts';
import type { Config } from '../platform/config.ts';
import { ifMissing } from '../platform/storage/missing.ts';

const NAME = /^\d{3}-(\d+)hz-(\d+)ch\.(mp3|aac|opus)$/;

const rootOf = ({ dataDir }: Config) => join(dataDir, 'recordings');

export const folderOf = (config: Config, recordingId: string) => join(rootOf(config), recordingId);

/** Without a bucket, all processes share `DATA_DIR`, and a worker reads the folder itself. */
export const isShipped = ({ s3 }: Config) => s3 !== undefined;

export const storageKey = (recordingId: string) => `recordings/${recordingId}`;

export const stretchName = (index: number, { codec, sampleRate, channels }: StreamFormat) =>
  `${String(index).padStart(3, '0')}-${sampleRate}hz-${channels}ch.${codec}`;

export type Stretch = StreamFile & { sizeBytes: number };

export function stretchOf(name: string, path: string, sizeBytes: number): Stretch | undefined {
  const [, sampleRate, channels, codec] = NAME.exec(name) ?? [];
  if (!codec || sizeBytes === 0) return undefined;
  return {
    path,
    codec: codec as Stretch['codec'],
    sampleRate: Number(sampleRate),
    channels: Number(channels),
    sizeBytes,
  };
}

const namesIn = (folder: string) => readdir(folder).catch(ifMissing([]));

/** The ids of the recordings that are on this machine. */
export const listFolders = (config: Config) => namesIn(rootOf(config));

export async function listStretches(config: Config, recordingId: string): Promise<Stretch[]> {
  const folder = folderOf(config, recordingId);
  const stretches: Stretch[] = [];
  for (const name of (await namesIn(folder)).toSorted()) {
    const path = join(folder, name);
    const stretch = stretchOf(name, path, (await stat(path)).size);
    if (stretch) stretches.push(stretch);
  }
  return stretches;
}

export const removeFolder = (config: Config, recordingId: string) =>
  rm(folderOf(config, recordingId), { recursive: true, force: true });
