// How a feed's item becomes the rows of an episode.
import type { Person } from '../../episodes/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { toFlag } from '../../platform/database/schema.ts';
import { newId } from '../../platform/ids.ts';
import type { FeedChapter, FeedItem } from '../reader/feed.ts';

export const personsOf = ({ persons }: Pick<FeedItem, 'persons'>): Person[] =>
  persons.map(({ imageUrl, ...person }) => ({ ...person, image_url: imageUrl }));

export const episodeColumns = (item: FeedItem) => ({
  title: item.title,
  description: item.notes.markdown,
  description_html: item.notes.html,
  summary: item.notes.summary,
  season: item.season,
  number: item.number,
  explicit: toFlag(item.explicit),
  episode_type: item.episodeType,
  persons: JSON.stringify(personsOf(item)),
  published_at: item.publishedAt,
  enclosure_url: item.enclosure.url,
  enclosure_type: item.enclosure.type,
  enclosure_bytes: item.enclosure.sizeBytes,
  stated_seconds: item.durationSeconds,
  updated_at: Date.now(),
});

export async function replaceChapters(trx: Database, episodeId: string, chapters: FeedChapter[]) {
  await trx.deleteFrom('episode_chapters').where('episode_id', '=', episodeId).execute();
  if (chapters.length === 0) return;
  const rows = chapters.map((chapter) => ({
    episode_id: episodeId,
    start_seconds: chapter.startSeconds,
    end_seconds: chapter.endSeconds,
    title: chapter.title,
    url: chapter.url,
    image_url: chapter.imageUrl,
    is_listed: toFlag(chapter.isListed),
  }));
  await trx.insertInto('episode_chapters').values(rows).execute();
}

/** Keeps the copies of those that the item still names. */
export async function replaceTranscripts(
  trx: Database,
  episodeId: string,
  transcripts: FeedItem['transcripts'],
) {
  const wanted = new Map(transcripts.map((transcript) => [transcript.url, transcript]));
  const stored = await trx
    .selectFrom('episode_files')
    .select(['id', 'source_url'])
    .where((eb) => eb.and({ episode_id: episodeId, kind: 'transcript' }))
    .execute();
  for (const { id, source_url } of stored) {
    if (wanted.delete(source_url)) continue;
    await trx.updateTable('episode_files').set({ episode_id: null }).where('id', '=', id).execute();
  }
  if (wanted.size === 0) return;
  const rows = [...wanted.values()].map(({ url, type, language, rel }) => ({
    id: newId(),
    episode_id: episodeId,
    kind: 'transcript' as const,
    source_url: url,
    content_type: type,
    language,
    rel,
    created_at: Date.now(),
  }));
  await trx.insertInto('episode_files').values(rows).execute();
}
