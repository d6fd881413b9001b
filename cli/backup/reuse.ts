import { createReadStream } from 'node:fs';
import { link, mkdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { StoredKey } from '../../api/platform/storage/index.ts';
import { checksumOf, isSame, type Checksum } from './checksum.ts';
import { FILE_LIST, readFileList, type Backup } from './manifest.ts';

/** Whether its list of files is sound, and its disk has hard links. */
async function canShare({ folder, manifest }: Backup, draft: string) {
  const probe = join(draft, 'link');
  try {
    await link(join(folder, FILE_LIST), probe);
    return isSame(await checksumOf(createReadStream(probe)), manifest.files);
  } catch {
    return false;
  } finally {
    await rm(probe, { force: true });
  }
}

/** The files of the previous backup, which the draft may share by hard links. */
export async function openReuse(previous: Backup | undefined, draft: string) {
  // With no name it is a temporary file, so that memory does not grow with the archive.
  const index = new Sqlite('');
  index.exec(`pragma cache_size = -4000;
    create table files (path text primary key, bytes integer, modified_at real, sha256 text); begin`);
  const add = index.prepare('insert or replace into files values (?, ?, ?, ?)');
  const lookUp = index.prepare<[string, number, number], Checksum>(
    'select bytes, sha256 from files where path = ? and bytes = ? and modified_at = ?',
  );
  if (previous && (await canShare(previous, draft))) {
    for await (const { area, key, bytes, modified_at, sha256 } of readFileList(previous)) {
      add.run(join(area, key), bytes, modified_at, sha256);
    }
  }

  async function find(area: string, { key, sizeBytes, modifiedAt }: StoredKey) {
    const checksum = lookUp.get(join(area, key), sizeBytes, modifiedAt);
    if (!previous || !checksum) return undefined;
    const path = join(previous.folder, area, key);
    const file = await stat(path).catch(() => undefined);
    return file?.size === sizeBytes ? { path, checksum } : undefined;
  }

  return {
    find,
    /** Gives nothing if the file has to be copied. */
    async share(area: string, file: StoredKey) {
      const found = await find(area, file);
      if (!found) return undefined;
      const path = join(draft, area, file.key);
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      // A file can have only so many links.
      return link(found.path, path).then(
        () => found.checksum,
        () => undefined,
      );
    },
    [Symbol.dispose]: () => void index.close(),
  };
}

export type Reuse = Awaited<ReturnType<typeof openReuse>>;
