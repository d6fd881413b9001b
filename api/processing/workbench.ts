import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import {
  audioKey,
  removeAsset,
  storeAsset,
  type AudioAsset,
  type AudioFile,
} from '../media/index.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import type { ScratchFile } from '../platform/scratch.ts';
import { moveToTrash } from '../platform/trash.ts';

/** An edition, a quick start and a data saver, each in the scratch folder and in storage. */
const WORKING_BYTES_PER_SECOND = 64_000;

/** The files of one run. At its end, whatever it made and did not release is removed. */
export function openWorkbench(platform: Platform, episodeId: string, signal: AbortSignal) {
  const { db, storage, scratch } = platform;
  const files: ScratchFile[] = [];
  const paths = new Map<string, string>();
  const made: string[] = [];
  const assets = db.selectFrom('audio_assets').select('id').where('episode_id', '=', episodeId);

  function newPath() {
    const file = scratch.file();
    files.push(file);
    return file.path;
  }

  return {
    platform,
    signal,
    newPath,

    async fetch({ id, format, size_bytes, duration_seconds }: AudioAsset) {
      let path = paths.get(id);
      if (!path) {
        await scratch.requireRoom(size_bytes + duration_seconds * WORKING_BYTES_PER_SECOND);
        path = newPath();
        await pipeline(await storage.read(audioKey(id)), createWriteStream(path), { signal });
        paths.set(id, path);
      }
      return { path, format };
    },

    /** The row comes first, so that the file goes with its episode even after a crash. */
    async store(role: AudioAsset['role'], file: AudioFile): Promise<AudioAsset> {
      const id = newId();
      const own = { id, episode_id: episodeId, role, access: 'making' } as const;
      const empty = { format: file.format, size_bytes: 0, duration_seconds: 0 };
      await db
        .insertInto('audio_assets')
        .values({ ...empty, ...own, created_at: Date.now() })
        .execute();
      made.push(id);
      paths.set(id, file.path);
      const { size_bytes, header_bytes, duration_seconds, created_at, ...rest } = await storeAsset(
        platform,
        id,
        file,
      );
      const facts = { size_bytes, header_bytes, duration_seconds, created_at };
      await db.updateTable('audio_assets').set(facts).where('id', '=', id).execute();
      return { ...rest, ...facts, ...own };
    },

    async [Symbol.asyncDispose]() {
      for (const file of files) await file[Symbol.asyncDispose]();
      for (const id of made) {
        const released = assets.where('id', '=', id).where('access', '!=', 'making');
        if (await released.executeTakeFirst()) continue;
        await db.transaction().execute(async (trx) => {
          await trx.deleteFrom('audio_assets').where('id', '=', id).execute();
          await removeAsset({ ...platform, db: trx }, id);
        });
      }
      const withdrawn = assets.select(['format', 'role']).where('access', '=', 'gone');
      for (const { id, format, role } of await withdrawn.execute()) {
        await moveToTrash(platform, audioKey(id), `${format.toUpperCase()} ${role}`);
      }
    },
  };
}

export type Workbench = ReturnType<typeof openWorkbench>;
