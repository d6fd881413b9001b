// Copies what an item points to besides its audio: art, chapters and transcripts.
import type { Selectable } from 'kysely';
import { listEpisodeFiles } from '../../episodes/index.ts';
import { COVER_FILE, keepCover, plainJpeg, storeEpisodeFile } from '../../media/index.ts';
import type { Database } from '../../platform/database/index.ts';
import type { Tables } from '../../platform/database/schema.ts';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/index.ts';
import { download } from '../../platform/outbound/download.ts';
import { MB, MINUTE_MS } from '../../platform/units.ts';
import { touchProgram } from '../../programs/index.ts';
import { changeContent } from '../../site/index.ts';
import { isFeedFault } from '../fetching/fetch-feed.ts';
import { parseFile } from '../fetching/parse-file.ts';
import { replaceChapters } from './episode-rows.ts';
import { fetchCover } from './pictures.ts';

const CHAPTERS = { maxBytes: 1 * MB, timeoutMs: MINUTE_MS };
const TRANSCRIPT = { maxBytes: 10 * MB, timeoutMs: MINUTE_MS };
const PICTURE = { maxBytes: COVER_FILE.maxBytes, timeoutMs: MINUTE_MS };

type Item = Selectable<Tables['podcast_items']>;
type Copy = (platform: Platform, item: Item, signal: AbortSignal) => Promise<void>;

/** Marks the item, and makes the change unless the episode was deleted meanwhile. */
const record = (
  db: Database,
  { episode_id, podcast_id }: Item,
  marks: Partial<Item>,
  change?: (trx: Database) => Promise<void>,
) =>
  changeContent(db, async (trx) => {
    const episode = await trx
      .updateTable('episodes')
      .set({ updated_at: Date.now() })
      .where('id', '=', episode_id)
      .returning('id')
      .executeTakeFirst();
    if (!episode) return;
    await change?.(trx);
    await trx
      .updateTable('podcast_items')
      .set({ podcast_id, ...marks })
      .where('episode_id', '=', episode_id)
      .execute();
    await touchProgram(trx, podcast_id);
  });

const copyArt: Copy = async (platform, item, signal) => {
  const { art_url: url } = item;
  if (!url || url === item.stored_art_url) return;
  // Many shows give a whole season one picture.
  const twin = await platform.db
    .selectFrom('podcast_items')
    .innerJoin('episodes', 'episodes.id', 'podcast_items.episode_id')
    .select('episodes.cover_id')
    .where('podcast_id', '=', item.podcast_id)
    .where('stored_art_url', '=', url)
    .whereRef('stored_cover_id', '=', 'episodes.cover_id')
    .executeTakeFirst();
  const coverId = twin?.cover_id ?? (await fetchCover(platform, url, signal));
  await record(
    platform.db,
    item,
    { stored_art_url: url, stored_cover_id: coverId },
    async (trx) => {
      await trx
        .updateTable('episodes')
        .set({ cover_id: coverId })
        .where('id', '=', item.episode_id)
        .where((eb) => eb('cover_id', 'is', null).or('cover_id', '=', item.stored_cover_id ?? ''))
        .execute();
      await keepCover(trx, coverId);
    },
  );
};

const copyChapters: Copy = async (platform, item, signal) => {
  const { chapters_url: url } = item;
  if (!url || url === item.stored_chapters_url) return;
  await using file = platform.scratch.file();
  const fetched = await download(platform, url, file.path, { ...CHAPTERS, signal });
  const contentType = fetched.response.headers['content-type'] ?? null;
  const source = { url: fetched.url.href, contentType };
  const chapters = await parseFile('chapters', file.path, [source], signal);
  await record(platform.db, item, { stored_chapters_url: url }, (trx) =>
    replaceChapters(trx, item.episode_id, chapters),
  );
};

async function transcriptCopies(db: Database, episodeId: string): Promise<Copy[]> {
  const files = await listEpisodeFiles(db, { episodeId }, 'transcript');
  return files
    .filter(({ size_bytes }) => size_bytes === null)
    .map(({ id, source_url }) => async (platform, item, signal) => {
      await using file = platform.scratch.file();
      await download(platform, source_url, file.path, { ...TRANSCRIPT, signal });
      await storeEpisodeFile(platform, id, file.path);
      await record(db, item, {});
    });
}

async function chapterPictureCopies(db: Database, episodeId: string): Promise<Copy[]> {
  const files = await listEpisodeFiles(db, { episodeId }, 'chapter-image');
  const chapters = await db
    .selectFrom('episode_chapters')
    .select('image_url')
    .distinct()
    .where('episode_id', '=', episodeId)
    .execute();
  const fileOf = (url: string) => files.find(({ source_url }) => source_url === url);

  return chapters
    .flatMap(({ image_url: url }) => (url && !fileOf(url)?.size_bytes ? [url] : []))
    .map((url) => async (platform, item, signal) => {
      await using file = platform.scratch.file();
      await download(platform, url, file.path, { ...PICTURE, signal });
      const jpeg = await plainJpeg(file.path);
      const id = fileOf(url)?.id ?? newId();
      await record(db, item, {}, async (trx) => {
        const row = { id, episode_id: episodeId, source_url: url, created_at: Date.now() };
        await trx
          .insertInto('episode_files')
          .values({ ...row, kind: 'chapter-image', content_type: 'image/jpeg' })
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      });
      await storeEpisodeFile(platform, id, jpeg);
    });
}

/** Copies what is still missing of an episode's extras, and says what failed and why. */
export async function copyExtras(
  platform: Platform,
  episodeId: string,
  wanted: { art: boolean; chapterPictures: boolean },
  signal: AbortSignal,
): Promise<string[]> {
  const { db } = platform;
  const item = await db
    .selectFrom('podcast_items')
    .innerJoin('episodes', 'episodes.id', 'podcast_items.episode_id')
    .selectAll('podcast_items')
    .where('episode_id', '=', episodeId)
    .executeTakeFirst();
  if (!item) return [];

  const faults: string[] = [];
  const attempt = async (what: string, copies: Copy[]) => {
    for (const copy of copies) {
      await copy(platform, item, signal).catch((error: unknown) => {
        if (!isFeedFault(error)) throw error;
        faults.push(`${what} could not be copied. ${error.message}`);
      });
    }
  };
  if (wanted.art) await attempt('The picture', [copyArt]);
  await attempt('The chapters', [copyChapters]);
  await attempt('A transcript', await transcriptCopies(db, episodeId));
  if (wanted.chapterPictures) {
    await attempt("A chapter's picture", await chapterPictureCopies(db, episodeId));
  }
  return [...new Set(faults)];
}
