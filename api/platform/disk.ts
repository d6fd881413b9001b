import { existsSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { dirname } from 'node:path';

/** The path itself, or the folder in which it would be made. */
export const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

export async function freeBytesAt(path: string) {
  const { bavail, bsize } = await statfs(path);
  return bavail * bsize;
}
