import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import { newId } from '../platform/ids.ts';

export const loadSite = (db: Database) =>
  db.selectFrom('site').selectAll().executeTakeFirstOrThrow();

export async function setUpSite(db: Database, name: string, needsApproval: boolean) {
  await db
    .updateTable('site')
    .set({ name, programs_need_approval: toFlag(needsApproval) })
    .execute();
}

export async function hasAdmin(db: Database): Promise<boolean> {
  const admins = db.selectFrom('users').select('id').where('role', '=', 'admin');
  return (await admins.limit(1).executeTakeFirst()) !== undefined;
}

/**
 * The transaction for every change that a guest could see. It gives the site a new content
 * version, which outdates cached pages and feeds in all processes. Writing that row first also
 * queues such changes on PostgreSQL as SQLite does, so a check made inside holds until commit.
 */
export function changeContent<Result>(db: Database, change: (trx: Database) => Promise<Result>) {
  return db.transaction().execute(async (trx) => {
    await trx.updateTable('site').set({ content_version: newId() }).execute();
    return change(trx);
  });
}

/** The same for likes, follows and comments, which outdate cached pages but no feed. */
export function changeActivity<Result>(db: Database, change: (trx: Database) => Promise<Result>) {
  return db.transaction().execute(async (trx) => {
    await trx.updateTable('site').set({ activity_version: newId() }).execute();
    return change(trx);
  });
}

/** Moves with either kind of change. */
export const pageVersionOf = (site: { content_version: string; activity_version: string }) =>
  `${site.content_version}.${site.activity_version}`;
