// A recording's folder holds one file for each stretch of one format. The names say all that is
// needed to read them, so a crash leaves nothing half described.
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { StreamFormat } from '../frames/index.ts';
import type { StreamFile } from '../media/index.ts';
import type { Config } from '../platform/config.ts';

const NAME = /^\d{3}-(\d+)hz-(\d+)ch\.(mp3|aac|opus)$/;

export const folderOf = ({ dataDir }: Config, recordingId: string) =>
  join(dataDir, 'recordings', recordingId);

export const stretchName = (index: number, { codec, sampleRate, channels }: StreamFormat) =>
  `${String(index).padStart(3, '0')}-${sampleRate}hz-${channels}ch.${codec}`;

export type Stretch = StreamFile & { sizeBytes: number };

export async function listStretches(config: Config, recordingId: string): Promise<Stretch[]> {
  const folder = folderOf(config, recordingId);
  const names = await readdir(folder).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  });
  const stretches: Stretch[] = [];
  for (const name of names.toSorted()) {
    const [, sampleRate, channels, codec] = NAME.exec(name) ?? [];
    if (!codec) continue;
    const path = join(folder, name);
    const { size } = await stat(path);
    if (size === 0) continue;
    stretches.push({
      path,
      codec: codec as Stretch['codec'],
      sampleRate: Number(sampleRate),
      channels: Number(channels),
      sizeBytes: size,
    });
  }
  return stretches;
}

export const removeFolder = (config: Config, recordingId: string) =>
  rm(folderOf(config, recordingId), { recursive: true, force: true });
