import { listEpisodes } from '../episodes/index.ts';
import { listOnAir } from '../live/index.ts';
import type { Platform } from '../platform/index.ts';
import { getProgram } from '../programs/index.ts';
import { loadSite } from '../site/index.ts';
import type { XmlDocument } from './document-cache.ts';
import { renderRss } from './rss.ts';

export async function buildFeed(platform: Platform, programId: string): Promise<XmlDocument> {
  const program = await getProgram(platform, null, programId);
  const all = { program_id: programId, limit: 1_000_000 };
  const { data: episodes } = await listEpisodes(platform, null, all);
  const { name } = await loadSite(platform.db);
  const onAir = await listOnAir(platform, null, programId);

  // Apps keep the first enclosure that they see, so a WAV episode waits for its MP3.
  // Few of them play Opus.
  const playable = episodes.filter(({ audio_state }) => audio_state === 'ready');
  return {
    text: renderRss({ name, url: platform.config.siteUrl }, program, playable, onAir),
    modifiedAt: Date.parse(program.updated_at),
  };
}
