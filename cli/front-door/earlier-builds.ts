// A page that stays open across a deploy may still ask for the scripts of its own build.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { copyFile, mkdir, readdir, rename, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';

const BUILDS_KEPT = 5;
const COMPRESSED = /\.(br|gz)$/;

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

/** Adds this build's hashed files to the archive, and gives the folders of the builds before it. */
export async function archiveBuild(hashedFiles: string, archive: string): Promise<string[]> {
  const names = (await readdir(hashedFiles)).filter((name) => !COMPRESSED.test(name)).sort();
  const own = join(archive, createHash('sha256').update(names.join()).digest('hex').slice(0, 16));
  if (!existsSync(own)) await copyBuild(hashedFiles, names, own);
  await utimes(own, new Date(), new Date());

  const folders = (await readdir(archive))
    .filter((name) => !name.includes('.'))
    .map((name) => join(archive, name))
    .filter((folder) => folder !== own);
  // Another process may just have removed one.
  const startedAt = (folder: string) => statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const earlier = folders.sort((a, b) => startedAt(b) - startedAt(a));
  for (const folder of earlier.splice(BUILDS_KEPT))
    await rm(folder, { recursive: true, force: true });
  return earlier;
}
