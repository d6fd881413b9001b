// Stores a feed's items as episodes. It adds and changes, and never deletes.
import { randomUUID } from 'node:crypto';
import { announceEpisode } from '../../notifications/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { giveWay } from '../../platform/give-way.ts';
import { notFound } from '../../platform/http/problem.ts';
import { newId } from '../../platform/ids.ts';
import { enqueue } from '../../platform/jobs/job.ts';
import { touchProgram } from '../../programs/index.ts';
import { changeContent } from '../../site/index.ts';
import type { FeedPage } from '../fetching/fetch-feed.ts';
import type { ItemEntry } from '../fetching/parse-feed.ts';
import { createMatcher } from '../matching.ts';
import type { FeedItem } from '../reader/feed.ts';
import { episodeColumns, replaceChapters, replaceTranscripts } from './episode-rows.ts';
import { copyDueExtras } from './extras-job.ts';

/** Small, because a batch holds the event loop and the database's write lock. */
const BATCH = 50;
/** PostgreSQL cannot index much more. */
const MAX_GUID_BYTES = 2000;

interface Change {
  episodeId: string;
  isNew: boolean;
  /** Undefined leaves the episode's as it is. */
  guid: string | undefined;
  position: number;
  entry: ItemEntry;
  item: FeedItem;
  artUrl: string | null;
}

/** Refuses once the podcast has been deleted or has moved here, which may happen at any time. */
export async function requireMirror(trx: Database, id: string) {
  const mirror = await trx
    .selectFrom('programs')
    .leftJoin('program_members as owner', (join) =>
      join.onRef('owner.program_id', '=', 'programs.id').on('owner.role', '=', 'owner'),
    )
    .select('owner.user_id as ownerId')
    .where('programs.id', '=', id)
    .where('programs.kind', '=', 'podcast')
    .where('programs.deleted_at', 'is', null)
    .executeTakeFirst();
  if (!mirror) throw notFound('podcast');
  return mirror;
}

function itemColumns({ entry, item, artUrl, position }: Change) {
  const hasExtras = Boolean(artUrl ?? item.chaptersUrl) || item.transcripts.length > 0;
  return {
    guid: entry.guid,
    enclosure_url: entry.enclosureUrl,
    likeness: entry.likeness,
    fingerprint: entry.fingerprint,
    art_url: artUrl,
    chapters_url: item.chaptersUrl,
    stored_chapters_url: null,
    // Long past, and so ordered that every feed's top items come before any back catalogue.
    extras_due_at: hasExtras ? position : null,
    extras_failures: 0,
  };
}

async function addEpisodes(trx: Database, id: string, ownerId: string | null, added: Change[]) {
  if (added.length === 0) return;
  const episodes = added.map(({ episodeId, guid, item }) => ({
    ...episodeColumns(item),
    id: episodeId,
    guid: guid ?? randomUUID(),
    program_id: id,
    author_id: ownerId,
    status: 'published' as const,
    created_at: Date.now(),
  }));
  const items = added.map((change) => ({
    ...itemColumns(change),
    episode_id: change.episodeId,
    podcast_id: id,
  }));
  await trx.insertInto('episodes').values(episodes).execute();
  await trx.insertInto('podcast_items').values(items).execute();
  for (const { episodeId, item } of added) {
    if (item.chapters.length > 0) await replaceChapters(trx, episodeId, item.chapters);
    if (item.transcripts.length > 0) await replaceTranscripts(trx, episodeId, item.transcripts);
  }
}

async function updateEpisode(trx: Database, change: Change) {
  const { episodeId, guid, item } = change;
  await trx
    .updateTable('podcast_items')
    .set(itemColumns(change))
    .where('episode_id', '=', episodeId)
    .execute();
  const episode = await trx
    .updateTable('episodes')
    .set({ ...episodeColumns(item), guid })
    .where('id', '=', episodeId)
    .returning('id')
    .executeTakeFirst();
  if (!episode) return;
  if (!item.chaptersUrl) await replaceChapters(trx, episodeId, item.chapters);
  await replaceTranscripts(trx, episodeId, item.transcripts);
}

/** The latest first, since only so many of a burst are announced. */
async function announceSince(trx: Database, added: Change[], sinceMs: number) {
  const dateOf = ({ item }: Change) => item.publishedAt ?? 0;
  const news = added.filter((change) => dateOf(change) >= sinceMs);
  for (const { episodeId } of news.sort((a, b) => dateOf(b) - dateOf(a))) {
    await announceEpisode(trx, episodeId);
  }
}

/** An item dated before the latest that is already out belongs to the back catalogue. */
function latestDate(known: { publishedAt: number | null }[]) {
  const now = Date.now();
  return known.reduce(
    (latest, { publishedAt: at }) => (at && at <= now ? Math.max(latest, at) : latest),
    0,
  );
}

const storeBatch = (db: Database, id: string, changes: Change[], newsSinceMs: number) =>
  changeContent(db, async (trx) => {
    const { ownerId } = await requireMirror(trx, id);
    const added = changes.filter(({ isNew }) => isNew);
    await addEpisodes(trx, id, ownerId, added);
    for (const change of changes) if (!change.isNew) await updateEpisode(trx, change);
    await announceSince(trx, added, newsSinceMs);
    await touchProgram(trx, id);
  });

/**
 * Begins one reading of the feed, whose pages are then given to `store` in order. Followers hear
 * of the first page's new episodes only in a refresh, which says when the podcast was listed.
 */
export async function openItemStore(db: Database, id: string, listedAt?: number) {
  const known = await db
    .selectFrom('podcast_items')
    .leftJoin('episodes', 'episodes.id', 'podcast_items.episode_id')
    .select(['episode_id', 'podcast_items.guid', 'podcast_items.enclosure_url as enclosureUrl'])
    .select(['likeness', 'fingerprint', 'title', 'published_at as publishedAt'])
    .where('podcast_id', '=', id)
    .execute();
  const guids = await db
    .selectFrom('episodes')
    .select('guid')
    .where('program_id', '=', id)
    .execute();
  const takenGuids = new Set(guids.map(({ guid }) => guid));
  const match = createMatcher(known);
  const counts = { added: 0, changed: 0 };
  let newsSinceMs = listedAt ? latestDate(known) || listedAt : Infinity;

  function takeGuid(...choices: (string | null)[]) {
    const guid = choices.find(
      (choice) => choice && !takenGuids.has(choice) && Buffer.byteLength(choice) <= MAX_GUID_BYTES,
    );
    if (guid) takenGuids.add(guid);
    return guid ?? undefined;
  }

  /** Gives how many of the page's items were new. */
  async function store(page: FeedPage): Promise<number> {
    const due = match(page.entries).filter(
      ({ item, known }) => item.fingerprint !== known?.fingerprint,
    );
    // Lists fall back on the id, so this keeps the feed's order among episodes of one date or none.
    const freshIds = due.filter(({ known }) => !known).map(newId);
    const addedCount = freshIds.sort().length;

    for (let start = 0; start < due.length; start += BATCH) {
      const changes = due.slice(start, start + BATCH).map(async ({ item: entry, known }, index) => {
        const episodeId = known?.episode_id ?? freshIds.pop() ?? newId();
        const guid = takeGuid(entry.guid, known ? null : entry.enclosureUrl);
        const item = await page.readItem(entry);
        const artUrl = item.imageUrl === page.channel.imageUrl ? null : item.imageUrl;
        return { episodeId, isNew: !known, guid, position: start + index, entry, item, artUrl };
      });
      await storeBatch(db, id, await Promise.all(changes), newsSinceMs);
      await giveWay();
    }
    newsSinceMs = Infinity;
    if (due.length > 0) await enqueue(db, copyDueExtras, null);
    counts.added += addedCount;
    counts.changed += due.length - addedCount;
    return addedCount;
  }

  return { store, counts };
}
