import type { Shelf } from '../platform/inventory.ts';

/** Recordings on their way from the live process to a worker. */
export const shelf: Shelf = {
  folder: 'recordings',
  kind: 'recording',
  used: (db) => db.selectFrom('recordings').select('id'),
  needed: (db) =>
    db
      .selectFrom('recordings')
      .select('id')
      .where('is_in_storage', '=', 1)
      .where('state', '!=', 'stored'),
};
