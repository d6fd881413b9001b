import type { Insertable } from 'kysely';
import type { Database } from '../../api/platform/database/index.ts';
import type { Tables } from '../../api/platform/database/schema.ts';

const AT_ONCE = 500;

/** Oldest first, as a site that grew would have them on disk. */
export async function insertRows<Table extends keyof Tables>(
  db: Database,
  table: Table,
  rows: Insertable<Tables[Table]>[],
) {
  const inOrder = rows.toSorted((one, other) => (one.created_at ?? 0) - (other.created_at ?? 0));
  await db.transaction().execute(async (trx) => {
    for (let start = 0; start < rows.length; start += AT_ONCE) {
      await trx
        .insertInto(table)
        .values(inOrder.slice(start, start + AT_ONCE))
        .execute();
    }
  });
}
