import { mkdir, open, rm, stat } from 'node:fs/promises';
import { dirname, extname, join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { codeOf } from '../../api/platform/cause.ts';
import { pauseCleanUp } from '../../api/platform/clean-up-pause.ts';
import { StartError } from '../../api/platform/config.ts';
import type { Platform } from '../../api/platform/index.ts';
import type { Storage, StoredKey } from '../../api/platform/storage/index.ts';
import { describeBytes } from '../../api/platform/units.ts';
import { showProgress } from '../progress.ts';

/** Keys have no ending, but the kind of audio starts with its format, and an upload has a name. */
function endingOf({ kind, title }: { kind: string; title: string }) {
  const format = kind === 'Upload' ? /^\.(\w+)$/.exec(extname(title)) : /^([A-Z\d]+) /.exec(kind);
  return format?.[1] ? `.${format[1].toLowerCase()}` : '';
}

async function save(storage: Storage, { key, sizeBytes }: StoredKey, path: string) {
  const file = await mkdir(dirname(path), { recursive: true })
    .then(() => open(path, 'wx'))
    .catch((error: unknown) => {
      const isTaken = codeOf(error) === 'EEXIST';
      throw new StartError(
        isTaken ? `${path} exists. Choose another name.` : `Cannot write ${path}. ${String(error)}`,
      );
    });
  try {
    using progress = showProgress(`Copying to ${path}`, sizeBytes, describeBytes);
    async function* counted(pieces: AsyncIterable<Buffer>) {
      for await (const piece of pieces) {
        progress.advance(piece.length);
        yield piece;
      }
    }
    await pipeline(await storage.read(key), counted, file.createWriteStream());
  } catch (error) {
    await file.close();
    await rm(path, { force: true });
    throw new StartError(`${key} was not copied. ${String(error)}`);
  }
}

/** A picture comes out as a folder of its sizes. */
export async function copyOut({ db, storage }: Platform, key: string, to: string) {
  await using held = new AsyncDisposableStack();
  held.use(await pauseCleanUp(db));
  const entry = await db.selectFrom('trash').selectAll().where('key', '=', key).executeTakeFirst();
  if (!entry) throw new StartError(`${key} is not in the trash. "skywave trash" lists the keys.`);
  const files: StoredKey[] = [];
  for await (const file of storage.list(key)) files.push(file);
  if (files.length === 0) throw new StartError(`Storage no longer has ${key}.`);

  const isFolder = to.endsWith('/') || (await stat(to).catch(() => undefined))?.isDirectory();
  const path = isFolder ? join(to, posix.basename(key) + endingOf(entry)) : to;
  for (const file of files) await save(storage, file, join(path, file.key.slice(key.length)));
  console.log(`Saved ${path}`);
}
