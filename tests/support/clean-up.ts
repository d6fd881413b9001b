import { Readable } from 'node:stream';
import { newId } from '../../api/platform/ids.ts';
import { findKeys, ownerKeyOf } from '../../api/platform/inventory.ts';
import type { Backend } from '../../cli/backend.ts';

/** What is physically in storage, trashed or not. The sizes of a picture are one key. */
export async function storedKeys({ platform }: Backend) {
  const keys = new Set<string>();
  for await (const { key } of platform.storage.list('')) keys.add(ownerKeyOf(key));
  return [...keys].sort();
}

export async function trashedKeys({ platform }: Backend) {
  const entries = await platform.db.selectFrom('trash').select('key').execute();
  return entries.map(({ key }) => key).sort();
}

/** What is stored, but neither declared by a feature nor in the trash. */
export async function unknownKeys(backend: Backend) {
  const keys = await storedKeys(backend);
  const used = await findKeys(backend.platform.db, backend.inventory, 'used', keys);
  const trashed = await trashedKeys(backend);
  return keys.filter((key) => !used.has(key) && !trashed.includes(key));
}

/** Files of five bytes that no row knows. */
export async function addStrays({ platform }: Backend, count: number) {
  const keys = Array.from({ length: count }, () => `audio/${newId()}`).sort();
  await Promise.all(keys.map((key) => platform.storage.put(key, Readable.from('stray'))));
  return keys;
}
