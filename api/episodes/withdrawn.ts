import type { AudioAsset } from '../media/index.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { getEpisode } from './queries.ts';

/**
 * What was trimmed off or replaced may be private, so such a file's address leads to today's
 * audio. Gives nothing for the team, who may still hear their originals.
 */
export async function successorOf(
  platform: Platform,
  viewer: Viewer | null,
  episodeId: string,
  asset: AudioAsset,
) {
  const { permissions, audio_path, data_saver } = await getEpisode(platform, viewer, episodeId);
  if (asset.access === 'team' && permissions.edit) return undefined;
  // A video stays private even while there is nothing else to play.
  if (asset.access === 'making' || audio_path.includes(`/${asset.id}.`)) throw notFound('file');
  const wasDataSaver = asset.role === 'rendition' && asset.format === 'webm';
  return wasDataSaver && data_saver ? data_saver.path : audio_path;
}
