// The show here against a fresh reading of its old feed.
import { failed, nameSome, passed, warning, type Check } from '../platform/checklist.ts';
import type { Database } from '../platform/database/index.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import {
  createMatcher,
  episodeCount,
  fetchFeed,
  isFeedFault,
  walkFeed,
} from '../podcasts/index.ts';
import type { FeedChannel, FeedPage } from '../podcasts/index.ts';
import { requireSource, updateMove } from './queries.ts';
import type { Comparison } from './schemas.ts';

const EXAMPLES = 10;

const DIFFERENCES = {
  missing: ['Every episode of the old feed is here', 'Missing here'],
  extra: ['No episode here is missing from the old feed', 'No longer in the old feed, but kept'],
  guids: ['Episode guids are the same', 'Another guid, which apps take for a new episode'],
  dates: ['Dates are the same', 'Another date'],
  titles: ['Titles are the same', 'Another title'],
  numbering: ['Seasons and numbers are the same', 'Another season or number'],
} as const;

type Kind = keyof typeof DIFFERENCES;

function differenceCheck(kind: Kind, titles: string[]): Check {
  const [same, different] = DIFFERENCES[kind];
  if (titles.length === 0) return passed(kind, same);
  const title = `${different}: ${episodeCount(titles.length)}`;
  return (kind === 'missing' ? failed : warning)(kind, title, nameSome(titles, EXAMPLES));
}

const episodesFromFeed = (db: Database, programId: string) =>
  db
    .selectFrom('podcast_items as item')
    .innerJoin('episodes', 'episodes.id', 'item.episode_id')
    .select(['item.guid', 'item.enclosure_url as enclosureUrl', 'item.likeness'])
    .select([
      'episodes.guid as ownGuid',
      'title',
      'published_at as publishedAt',
      'season',
      'number',
      'status',
    ])
    .where('item.podcast_id', '=', programId)
    .execute();

async function compareEpisodes(
  platform: Platform,
  programId: string,
  first: FeedPage,
  signal?: AbortSignal,
) {
  const episodes = await episodesFromFeed(platform.db, programId);
  const unmatched = new Set(episodes);
  const match = createMatcher(episodes);
  const unreadTags = new Set<string>();
  const found: Partial<Record<Kind, string[]>> = {};
  const note = (kind: Kind, title: string) => (found[kind] ??= []).push(title);

  let skippedCount = 0;

  async function visit(page: FeedPage) {
    skippedCount += page.skippedCount;
    for (const tag of page.channel.unreadTags) unreadTags.add(tag);
    for (const { item: entry, known } of match(page.entries)) {
      const { guid, title, publishedAt, season, number } = await page.readItem(entry);
      if (known?.status !== 'published') note('missing', title);
      if (!known) continue;
      unmatched.delete(known);
      if (guid !== null && guid !== known.ownGuid) note('guids', title);
      if (publishedAt !== known.publishedAt) note('dates', title);
      if (title !== known.title) note('titles', title);
      if (season !== known.season || number !== known.number) note('numbering', title);
    }
    return true;
  }
  const fault = await walkFeed(platform, first, visit, signal);
  // They may be in the part that was not read.
  if (!fault) for (const { title } of unmatched) note('extra', title);

  const kinds = (Object.keys(DIFFERENCES) as Kind[]).filter((kind) => (fault ? found[kind] : true));
  return [
    fault
      ? failed('feed', 'Part of the old feed could not be read', fault)
      : passed('feed', 'The whole old feed was read'),
    ...kinds.map((kind) => differenceCheck(kind, found[kind] ?? [])),
    ...(skippedCount > 0
      ? [
          warning(
            'skipped',
            'Items with no audio will not carry over',
            `The old feed has ${skippedCount}.`,
          ),
        ]
      : []),
    unreadTags.size > 0
      ? warning('tags', 'Some tags will not carry over', [...unreadTags].join(', '))
      : passed('tags', 'No Podcasting 2.0 tag is left behind'),
  ];
}

async function compareShow(db: Database, programId: string, channel: FeedChannel) {
  const { cover_url } = await requireSource(db, programId);
  const { guid } = await db
    .selectFrom('programs')
    .select('guid')
    .where('id', '=', programId)
    .executeTakeFirstOrThrow();
  return [
    guid === (channel.guid ?? guid)
      ? passed('show-guid', "The show's podcast:guid is kept")
      : failed('show-guid', "The show's podcast:guid differs", `It is ${guid} here.`),
    cover_url === (channel.imageUrl ?? cover_url)
      ? passed('cover', 'The cover is stored here')
      : warning('cover', 'The cover could not be copied', 'Upload it by editing the program.'),
  ];
}

async function compare(platform: Platform, programId: string, signal?: AbortSignal) {
  const { feed_url } = await requireSource(platform.db, programId);
  try {
    await using first = await fetchFeed(platform, feed_url, signal);
    return [
      ...(await compareEpisodes(platform, programId, first, signal)),
      ...(await compareShow(platform.db, programId, first.channel)),
    ];
  } catch (error) {
    if (!isFeedFault(error)) throw error;
    return [failed('feed', 'The old feed could not be read', error.message)];
  }
}

export async function recordComparison(platform: Platform, id: string, signal?: AbortSignal) {
  const checks = await compare(platform, id, signal);
  const comparison: Comparison = { compared_at: isoTime(Date.now()), checks };
  await updateMove(platform.db, id)
    .set({ comparison: JSON.stringify(comparison) })
    .execute();
  return comparison;
}
