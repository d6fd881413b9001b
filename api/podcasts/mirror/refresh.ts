import { isDeepStrictEqual } from 'node:util';
import type { Selectable } from 'kysely';
import pMap from 'p-map';
import { keepCover, sweepMedia } from '../../media/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { toFlag, type Tables } from '../../platform/database/schema.ts';
import { withHeartbeat } from '../../platform/heartbeat.ts';
import type { Platform } from '../../platform/index.ts';
import { enqueue, type Job } from '../../platform/jobs/job.ts';
import { isOutage } from '../../platform/outage.ts';
import { FetchError } from '../../platform/outbound/fetch-error.ts';
import { MINUTE_MS } from '../../platform/units.ts';
import { isPublic } from '../../programs/index.ts';
import { changeContent } from '../../site/index.ts';
import {
  fetchIfChanged,
  isFeedFault,
  type FeedPage,
  type Validators,
} from '../fetching/fetch-feed.ts';
import { walkFeed } from '../fetching/walk.ts';
import type { FeedChannel } from '../reader/feed.ts';
import { openItemStore, requireMirror } from './items.ts';
import { failure, leasing, settle, success, type Outcome } from './outcome.ts';
import { fetchCover } from './pictures.ts';
import { followAnnouncement, moveAddress } from './relocation.ts';
import { applyChannel } from './show.ts';

const AT_ONCE = 4;

type Row = Selectable<Tables['podcasts']>;

export const channelOf = (row: Pick<Row, 'channel'>) => JSON.parse(row.channel) as FeedChannel;

export const coverFault = ({ message }: Error) => `The cover could not be used. ${message}`;

async function refreshCover(
  platform: Platform,
  row: Row,
  url: string | null,
  signal?: AbortSignal,
) {
  if (!url || url === row.cover_url) return undefined;
  try {
    const coverId = await fetchCover(platform, url, signal);
    await changeContent(platform.db, async (trx) => {
      await requireMirror(trx, row.id);
      const shown = { cover_id: coverId, updated_at: Date.now() };
      await trx.updateTable('programs').set(shown).where('id', '=', row.id).execute();
      await trx.updateTable('podcasts').set({ cover_url: url }).where('id', '=', row.id).execute();
      await keepCover(trx, coverId);
      await enqueue(trx, sweepMedia, null);
    });
    return undefined;
  } catch (error) {
    if (!isFeedFault(error)) throw error;
    return coverFault(error);
  }
}

async function storeFeed(platform: Platform, row: Row, first: FeedPage, signal?: AbortSignal) {
  const { db } = platform;
  // However this reading ends, even with the process, the next one must not take it for whole.
  await leasing(db, row.id).set({ validators: null, is_walked: 0 }).execute();
  // A document that is cut off may lack part of the channel too.
  if (!first.isCutOff && !isDeepStrictEqual(channelOf(row), first.channel)) {
    await changeContent(db, async (trx) => {
      await requireMirror(trx, row.id);
      await applyChannel(trx, row.id, channelOf(row), first.channel);
    });
  }
  const { store, counts } = await openItemStore(db, row.id, row.created_at);
  async function visit(page: FeedPage) {
    // After one whole reading, older pages matter only while they bring something new.
    return (await store(page)) > 0 || !row.is_walked;
  }
  return { counts, fault: await walkFeed(platform, first, visit, signal) };
}

async function readAgain(platform: Platform, row: Row, signal?: AbortSignal): Promise<Outcome> {
  const known = row.validators ? (JSON.parse(row.validators) as Validators) : undefined;
  const current = await fetchIfChanged(platform, row.feed_url, known, signal);
  await using currentPage = current.page;
  const channel = currentPage?.channel ?? channelOf(row);
  const announced = await followAnnouncement(platform, current.url, channel, signal);
  await using announcedPage = announced.page;

  const url = announcedPage?.url ?? current.url;
  if (url !== row.feed_url && !(announcedPage ?? currentPage)?.entries.length) {
    throw new FetchError(`The feed redirects to ${url}, which has no episodes.`);
  }
  const moveFault = url === row.feed_url ? undefined : await moveAddress(platform, row.id, url);
  // What another program's address served is that program's.
  const ownPage = current.url === row.feed_url ? currentPage : undefined;
  const page = moveFault ? ownPage : (announcedPage ?? currentPage);
  const stored = page && (await storeFeed(platform, row, page, signal));
  const { imageUrl } = page?.channel ?? channelOf(row);
  const faults = [
    stored?.fault,
    announced.fault,
    moveFault,
    await refreshCover(platform, row, imageUrl, signal),
  ];
  return {
    ...success(stored?.counts ?? { added: 0, changed: 0 }, faults),
    ...(stored && {
      validators: stored.fault ? null : JSON.stringify(page.validators),
      is_walked: toFlag(!stored.fault),
    }),
  };
}

/**
 * Reads the feed and records the outcome. Gives false if another reading is under way. A
 * `thorough` one asks without conditions and reads every page.
 */
export async function refreshPodcast(
  platform: Platform,
  id: string,
  { thorough = false, signal }: { thorough?: boolean; signal?: AbortSignal } = {},
): Promise<boolean> {
  const { db, log } = platform;
  const row = await leasing(db, id)
    .where('lease_until', '<', Date.now())
    .where('next_refresh_at', 'is not', null)
    .returningAll()
    .executeTakeFirst();
  if (!row) return false;

  const from: Row = thorough ? { ...row, validators: null, is_walked: 0 } : row;
  const reading = withHeartbeat(
    () => leasing(db, id).execute(),
    () => readAgain(platform, from, signal),
  );
  const outcome = await reading.catch((err: unknown): Outcome => {
    if (signal?.aborted) return { delayMs: 0 };
    if (isOutage(err)) throw err;
    if (isFeedFault(err)) return failure(err, row.failures);
    log.error({ err, podcast: id }, 'A feed could not be refreshed');
    const fault = new Error("The feed could not be stored. The server's log says why.");
    return failure(fault, row.failures);
  });
  await settle(db, id, outcome);
  signal?.throwIfAborted();
  return true;
}

export const refreshDue: Job<null> = {
  kind: 'podcasts.refresh',
  everyMs: MINUTE_MS,
  async run(platform, _, signal) {
    const due = await platform.db
      .selectFrom('podcasts')
      .innerJoin('programs', 'programs.id', 'podcasts.id')
      .select('podcasts.id')
      .where('next_refresh_at', '<=', Date.now())
      .where((eb) => eb.or([isPublic, eb('programs.status', '=', 'pending')]))
      .orderBy('next_refresh_at')
      .execute();
    await pMap(due, ({ id }) => signal.aborted || refreshPodcast(platform, id, { signal }), {
      concurrency: AT_ONCE,
      stopOnError: false,
    });
  },
};

/** Makes the program an ordinary hosted one. Call it inside `changeContent`. */
export async function stopMirroring(trx: Database, id: string) {
  await trx.updateTable('podcasts').set({ next_refresh_at: null }).where('id', '=', id).execute();
  await trx
    .updateTable('programs')
    .set({ kind: 'hosted', updated_at: Date.now() })
    .where('id', '=', id)
    .execute();
}
