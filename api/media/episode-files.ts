// Transcripts and chapter pictures.
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import type { Platform } from '../platform/index.ts';
import { discardFile, moveToTrash } from '../platform/trash.ts';

export const episodeFileKey = (id: string) => `files/${id}`;

/** Stores the content of a row of `episode_files`, from a path or from memory. */
export async function storeEpisodeFile(
  { db, storage }: Platform,
  id: string,
  content: string | Buffer,
) {
  const stream = typeof content === 'string' ? createReadStream(content) : Readable.from(content);
  const sizeBytes = await storage.put(episodeFileKey(id), stream);
  const row = await db
    .updateTable('episode_files')
    .set({ size_bytes: sizeBytes })
    .where('id', '=', id)
    .returning('id')
    .executeTakeFirst();
  // The episode was deleted, and its row swept, while the file was on its way.
  if (!row) await discardFile({ db }, episodeFileKey(id));
}

export async function sweepEpisodeFiles({ db, storage }: Platform) {
  const files = db.selectFrom('episode_files').select(['id', 'kind']);
  for (const { id, kind } of await files.where('episode_id', 'is', null).execute()) {
    const words = kind === 'chapter-image' ? 'Chapter picture' : 'Transcript';
    await moveToTrash({ db, storage }, episodeFileKey(id), words);
    await db.deleteFrom('episode_files').where('id', '=', id).execute();
  }
}
