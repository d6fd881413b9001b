import type { Platform } from '../platform/index.ts';
import { measure } from '../platform/storage/index.ts';
import { coverKey } from './covers.ts';
import { pictureKey } from './pictures.ts';

const KEYS = [
  ['images', coverKey],
  ['pictures', pictureKey],
] as const;

/** Gives a size to the covers and pictures that were stored before rows had one. */
export async function measurePictures({ db, storage }: Platform) {
  for (const [table, keyOf] of KEYS) {
    const unmeasured = db.selectFrom(table).select('id').where('size_bytes', 'is', null);
    for (const { id } of await unmeasured.execute()) {
      const size_bytes = await measure(storage, keyOf(id));
      await db.updateTable(table).set({ size_bytes }).where('id', '=', id).execute();
    }
  }
}
