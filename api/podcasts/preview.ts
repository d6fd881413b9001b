import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import { isFeedFault } from './fetching/fetch-feed.ts';
import { fetchCover, readCoverFile } from './mirror/pictures.ts';
import { fetchPodcast, requireUnlisted } from './register.ts';
import type { FeedPreview } from './schemas.ts';

const SAMPLE_SIZE = 3;

/** Pages may show only our own pictures, and this one belongs to nothing yet. */
async function inlineCover(platform: Platform, url: string) {
  try {
    const picture = await readCoverFile(platform, await fetchCover(platform, url), '320.webp');
    return `data:image/webp;base64,${picture.toString('base64')}`;
  } catch (error) {
    if (!isFeedFault(error)) throw error;
    return null;
  }
}

export async function previewFeed(platform: Platform, address: string): Promise<FeedPreview> {
  await requireUnlisted(platform.db, address);
  await using page = await fetchPodcast(platform, address);
  await requireUnlisted(platform.db, page.url);
  const { channel, entries } = page;
  const sample = await Promise.all(
    entries.slice(0, SAMPLE_SIZE).map((entry) => page.readItem(entry)),
  );
  return {
    feed_url: address,
    title: channel.title,
    author: channel.author,
    description: channel.description,
    cover: channel.imageUrl && (await inlineCover(platform, channel.imageUrl)),
    episode_count: entries.length,
    skipped_count: page.skippedCount,
    has_more_pages: channel.nextPageUrl !== null,
    episodes: sample.map(({ title, publishedAt, durationSeconds }) => ({
      title,
      published_at: publishedAt === null ? null : isoTime(publishedAt),
      duration_seconds: durationSeconds,
    })),
  };
}
