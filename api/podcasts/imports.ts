// Registers the feeds of an OPML file in the background, each with a result of its own.
import pMap from 'p-map';
import { recordAction } from '../audit/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { FileRule, ReceivedFile } from '../platform/http/body.ts';
import { invalid, notFound, Problem } from '../platform/http/problem.ts';
import { validate } from '../platform/http/validation.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { passingProblem } from '../platform/outage.ts';
import { MB } from '../platform/units.ts';
import { findListed } from './addresses.ts';
import { parseFile } from './fetching/parse-file.ts';
import { UnreadableError } from './reader/feed.ts';
import { registerPodcast } from './register.ts';
import { feedBody, type PodcastImport } from './schemas.ts';

export const OPML_FILE: FileRule = { field: 'file', maxBytes: 5 * MB };

const AT_ONCE = 3;

type Result = Partial<PodcastImport['feeds'][number]>;

async function register(platform: Platform, address: string, signal: AbortSignal): Promise<Result> {
  try {
    const { feed_url } = validate(feedBody, { feed_url: address });
    const listed = await findListed(platform.db, feed_url);
    if (listed) return { state: 'listed', podcast_id: listed.id };
    return { state: 'added', podcast_id: await registerPodcast(platform, feed_url, { signal }) };
  } catch (err) {
    signal.throwIfAborted();
    if (passingProblem(err)) throw err;
    if (err instanceof Problem) {
      const message = err.extras.errors?.feed_url?.[0] ?? err.message;
      return { state: err.status === 409 ? 'listed' : 'failed', message };
    }
    platform.log.error({ err }, 'A feed could not be registered');
    return { state: 'failed', message: "It could not be stored. The server's log says why." };
  }
}

export const runImport: Job<{ id: string }> = {
  kind: 'podcasts.import',
  async run(platform, { id }, signal) {
    const waiting = await platform.db
      .selectFrom('podcast_imports')
      .select(['position', 'feed_url'])
      .where((eb) => eb.and({ id, state: 'waiting' }))
      .orderBy('position')
      .execute();
    async function settle({ position, feed_url }: (typeof waiting)[number]) {
      signal.throwIfAborted();
      await platform.db
        .updateTable('podcast_imports')
        .set(await register(platform, feed_url, signal))
        .where((eb) => eb.and({ id, position }))
        .execute();
    }
    await pMap(waiting, settle, { concurrency: AT_ONCE, stopOnError: false });
  },
};

export async function getImport(db: Database, id: string): Promise<PodcastImport> {
  const feeds = await db
    .selectFrom('podcast_imports as entry')
    .leftJoin('programs', 'programs.id', 'entry.podcast_id')
    .select(['feed_url', 'state', 'message', 'podcast_id'])
    .select((eb) => eb.fn.coalesce('programs.title', 'entry.title').as('title'))
    .where('entry.id', '=', id)
    .orderBy('position')
    .execute();
  if (feeds.length === 0) throw notFound('import');
  return { id, feeds };
}

async function feedsIn(file: ReceivedFile | undefined) {
  if (!file) throw invalid('file', 'Choose an OPML file.');
  try {
    return await parseFile('opml', file.path, []);
  } catch (error) {
    throw error instanceof UnreadableError ? invalid('file', error.message) : error;
  }
}

export async function startImport(
  { db }: Platform,
  admin: { id: string },
  file: ReceivedFile | undefined,
) {
  const id = newId();
  const rows = (await feedsIn(file)).map(({ url, title }, position) => ({
    id,
    position,
    feed_url: url,
    title,
    state: 'waiting' as const,
    created_at: Date.now(),
  }));
  await db.transaction().execute(async (trx) => {
    await trx.insertInto('podcast_imports').values(rows).execute();
    await enqueue(trx, runImport, { id });
    const detail = rows.length === 1 ? '1 feed' : `${rows.length} feeds`;
    await recordAction(trx, admin, { kind: 'podcast.import', detail });
  });
  return getImport(db, id);
}
