// A page that stays open across a deploy may still ask for the scripts of its own build.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { copyFile, mkdir, readdir, rename, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { HOUR_MS } from '../../api/platform/units.ts';

const BUILDS_KEPT = 5;
/** No copy takes this long, so its process has ended. */
const ABANDONED_MS = HOUR_MS;
const COMPRESSED = /\.(br|gz)$/;

// Nothing else is ever served or removed, whatever an operator keeps in this folder.
const WHOLE = /^[\da-f]{16}$/;
const PARTIAL = /^[\da-f]{16}\.[\da-f-]{36}$/;

/** It appears whole or not at all, since several processes may share the folder. */
async function copyBuild(from: string, names: string[], to: string) {
  const partial = `${to}.${randomUUID()}`;
  await mkdir(partial, { recursive: true, mode: 0o700 });
  try {
    await Promise.all(names.map((name) => copyFile(join(from, name), join(partial, name))));
    await rename(partial, to);
  } catch (error) {
    await rm(partial, { recursive: true, force: true });
    if (!existsSync(to)) throw error;
  }
}

/** Another process may just have removed it. */
const changedAt = (folder: string) => statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Adds this build's hashed files to the archive, and gives the folders of the builds before it. */
export async function archiveBuild(hashedFiles: string, archive: string): Promise<string[]> {
  const names = (await readdir(hashedFiles)).filter((name) => !COMPRESSED.test(name)).sort();
  const own = join(archive, createHash('sha256').update(names.join()).digest('hex').slice(0, 16));
  if (!existsSync(own)) await copyBuild(hashedFiles, names, own);
  await utimes(own, new Date(), new Date());

  const entries = await readdir(archive);
  const named = (pattern: RegExp) =>
    entries.filter((name) => pattern.test(name)).map((name) => join(archive, name));
  const earlier = named(WHOLE)
    .filter((folder) => folder !== own)
    .sort((a, b) => changedAt(b) - changedAt(a));
  const abandoned = named(PARTIAL).filter(
    (folder) => Date.now() - changedAt(folder) > ABANDONED_MS,
  );
  for (const folder of [...earlier.splice(BUILDS_KEPT), ...abandoned])
    await rm(folder, { recursive: true, force: true });
  return earlier;
}
