import { setImmediate } from 'node:timers/promises';
import { listEpisodeFiles, listEpisodes, type Episode } from '../episodes/index.ts';
import { listOnAir } from '../live/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { getProgram, type Program } from '../programs/index.ts';
import { loadSite } from '../site/index.ts';
import { loadFeedDetails } from './details.ts';
import type { XmlDocument } from './document-cache.ts';
import { renderChannel } from './rss/channel.ts';
import { renderItems } from './rss/item.ts';
import { publishedEmail } from './settings.ts';

const BATCH_SIZE = 100;

/** Newest first, in batches between which pages and live audio get their turn. */
export async function* episodeBatches(
  platform: Platform,
  viewer: Viewer | null,
  filter: { program_id: string; status?: Episode['status'] },
) {
  let cursor: string | undefined;
  do {
    const page = await listEpisodes(platform, viewer, { ...filter, limit: BATCH_SIZE, cursor });
    yield page.data;
    cursor = page.next_cursor ?? undefined;
    if (cursor) await setImmediate();
  } while (cursor);
}

async function* feedEpisodes(platform: Platform, viewer: Viewer | null, program_id: string) {
  for await (const batch of episodeBatches(platform, viewer, { program_id, status: 'published' })) {
    // Apps keep the first enclosure that they see, so a WAV episode waits for its MP3.
    // Few of them play Opus.
    yield batch.filter(({ audio_state }) => audio_state === 'ready');
  }
}

async function hasMovedHere(db: Database, { id, kind }: Program) {
  if (kind === 'podcast') return false;
  return !!(await db.selectFrom('podcasts').select('id').where('id', '=', id).executeTakeFirst());
}

/** The team can build the feed of a program that is not public. It never holds a draft. */
export async function buildFeed(
  platform: Platform,
  viewer: Viewer | null,
  programId: string,
): Promise<XmlDocument> {
  const { db, config } = platform;
  const program = await getProgram(platform, viewer, programId);
  const details = await loadFeedDetails(db, programId);
  const { head, tail } = renderChannel({
    site: { name: (await loadSite(db)).name, url: config.siteUrl },
    program,
    details,
    email: await publishedEmail(db, program, details),
    hasMovedHere: await hasMovedHere(db, program),
    onAir: await listOnAir(platform, null, programId),
  });
  const files = await listEpisodeFiles(db, { programId }, 'transcript');
  const transcripts = Map.groupBy(files, ({ episode_id }) => episode_id);

  const parts = [Buffer.from(head)];
  for await (const episodes of feedEpisodes(platform, viewer, programId)) {
    parts.push(
      Buffer.from(renderItems({ siteUrl: config.siteUrl, program, transcripts }, episodes)),
    );
  }
  return {
    body: Buffer.concat([...parts, Buffer.from(tail)]),
    modifiedAt: Date.parse(program.updated_at),
  };
}
