import { buffer } from 'node:stream/consumers';
import { COVER_FILE, coverKey, saveCover } from '../../media/index.ts';
import type { Platform } from '../../platform/index.ts';
import { download } from '../../platform/outbound/download.ts';
import { SECOND_MS } from '../../platform/units.ts';

/** Stores an outside picture as a cover, which goes again unless `keepCover` follows. */
export async function fetchCover(platform: Platform, url: string, signal?: AbortSignal) {
  await using file = platform.scratch.file();
  const limits = { maxBytes: COVER_FILE.maxBytes, timeoutMs: 30 * SECOND_MS };
  const { sizeBytes } = await download(platform, url, file.path, { ...limits, signal });
  return await saveCover(platform, { path: file.path, name: 'cover', sizeBytes });
}

export const readCoverFile = async ({ storage }: Platform, coverId: string, name: string) =>
  buffer(await storage.read(`${coverKey(coverId)}/${name}`));
