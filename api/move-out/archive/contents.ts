import { extname } from 'node:path';
import {
  chaptersDocument,
  fileNameOf,
  listEpisodeFiles,
  type Episode,
} from '../../episodes/index.ts';
import { buildFeed, episodeBatches } from '../../feeds/index.ts';
import { audioKey, coverKey, episodeFileKey } from '../../media/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
import { jsonText, storedEntry, textEntry, type ZipEntry } from '../../platform/zip.ts';
import type { Program } from '../../programs/index.ts';
import { archivedAudio } from './audio.ts';
import { createNamer, safeName } from './names.ts';

type Part = { path: string } & (
  { text: string | Buffer } | { key: string } | { outsideUrl: string }
);

async function coverOf({ db }: Platform, table: 'programs' | 'episodes', id: string) {
  const row = await db.selectFrom(table).select('cover_id').where('id', '=', id).executeTakeFirst();
  return row?.cover_id ? [{ path: 'cover.jpg', key: `${coverKey(row.cover_id)}/cover.jpg` }] : [];
}

async function* episodeParts(platform: Platform, episode: Episode): AsyncGenerator<Part> {
  const { db, config } = platform;
  const { id: episodeId } = episode;
  const name = safeName(episode.title);
  const unique = createNamer();

  yield { path: 'episode.json', text: jsonText(episode) };
  if (episode.description) yield { path: 'notes.md', text: `${episode.description}\n` };
  yield* await coverOf(platform, 'episodes', episodeId);

  if (episode.is_outside) yield { path: name, outsideUrl: episode.audio_url };
  const assets = await archivedAudio(db)
    .select(['audio.id', 'audio.format', 'episodes.audio_id'])
    .where('episodes.id', '=', episodeId)
    .orderBy('audio.created_at')
    .execute();
  for (const { id, format, audio_id } of assets) {
    // An original may hold what was trimmed off, so it must not pass for the episode.
    const stem = id === audio_id ? name : `${name} (original)`;
    yield { path: unique(stem, `.${format}`), key: audioKey(id) };
  }

  if (episode.chapters_url) {
    yield { path: 'chapters.json', text: await chaptersDocument(db, config.siteUrl, episodeId) };
  }
  for (const kind of ['transcript', 'chapter-image'] as const) {
    for (const file of await listEpisodeFiles(db, { episodeId }, kind)) {
      // A picture keeps the name that chapters.json knows it by.
      const path =
        kind === 'transcript'
          ? unique('transcript', extname(fileNameOf(file)))
          : `chapter-images/${fileNameOf(file)}`;
      yield file.size_bytes === null
        ? { path, outsideUrl: file.source_url }
        : { path, key: episodeFileKey(file.id) };
    }
  }
}

function folderOf({ status, published_at, title }: Episode) {
  const name = safeName([published_at?.slice(0, 10), title].join(' '));
  return `${status === 'published' ? 'episodes' : 'unpublished'}/${name}`;
}

async function* programParts(
  platform: Platform,
  viewer: Viewer,
  program: Program,
): AsyncGenerator<Part> {
  yield { path: 'feed.xml', text: (await buildFeed(platform, viewer, program.id)).body };
  yield* await coverOf(platform, 'programs', program.id);

  const unique = createNamer();
  for await (const episodes of episodeBatches(platform, viewer, { program_id: program.id })) {
    for (const episode of episodes) {
      const folder = unique(folderOf(episode));
      for await (const part of episodeParts(platform, episode)) {
        yield { ...part, path: `${folder}/${part.path}` };
      }
    }
  }
}

/** Each file is opened as it is asked for. What is not stored here is named in missing.txt. */
export async function* archiveEntries(
  platform: Platform,
  viewer: Viewer,
  program: Program,
): AsyncGenerator<ZipEntry> {
  const missing: string[] = [];
  for await (const part of programParts(platform, viewer, program)) {
    const { path } = part;
    if ('text' in part) yield textEntry(path, part.text);
    else if ('outsideUrl' in part) missing.push(`${path}: never copied from ${part.outsideUrl}\n`);
    else {
      const entry = await storedEntry(platform.storage, path, part.key);
      if (entry) yield entry;
      else missing.push(`${path}: no longer in storage\n`);
    }
  }
  if (missing.length > 0) yield textEntry('missing.txt', missing.join(''));
}
