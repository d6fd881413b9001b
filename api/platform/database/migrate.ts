import { sql } from 'kysely';
import { Migrator, type Migration } from 'kysely/migration';
import { dialectOf, hasTable } from './dialect.ts';
import type { Database } from './index.ts';
import * as initial from './migrations/0001-initial.ts';
import * as teams from './migrations/0002-teams.ts';
import * as schedule from './migrations/0003-schedule.ts';
import * as live from './migrations/0004-live.ts';
import * as recordings from './migrations/0005-recordings.ts';
import * as podcasts from './migrations/0006-podcasts.ts';
import * as moveIn from './migrations/0007-move-in.ts';
import * as moveOut from './migrations/0008-move-out.ts';
import * as community from './migrations/0009-community.ts';
import * as search from './migrations/0010-search.ts';
import * as notifications from './migrations/0011-notifications.ts';
import * as accountChanges from './migrations/0012-account-changes.ts';
import * as processing from './migrations/0013-processing.ts';
import * as spokenWords from './migrations/0014-spoken-words.ts';
import * as analytics from './migrations/0015-analytics.ts';
import * as admin from './migrations/0016-admin.ts';
import * as siteSettings from './migrations/0017-site-settings.ts';
import * as listening from './migrations/0018-listening.ts';
import * as push from './migrations/0019-push.ts';
import * as siteTexts from './migrations/0020-site-texts.ts';
import * as cleanUp from './migrations/0021-clean-up.ts';
import * as pictureSizes from './migrations/0022-picture-sizes.ts';
import * as cluster from './migrations/0023-cluster.ts';
import * as growth from './migrations/0024-growth.ts';
import * as totals from './migrations/0025-totals.ts';
import * as searchMerges from './migrations/0026-search-merges.ts';
import * as bulkCounts from './migrations/0027-bulk-counts.ts';
import * as deletedPrograms from './migrations/0028-deleted-programs.ts';
import * as lastBackup from './migrations/0029-last-backup.ts';

/** Applied in the order of their names. A released migration never changes. */
export const MIGRATIONS: Record<string, Migration> = {
  '0001-initial': initial,
  '0002-teams': teams,
  '0003-schedule': schedule,
  '0004-live': live,
  '0005-recordings': recordings,
  '0006-podcasts': podcasts,
  '0007-move-in': moveIn,
  '0008-move-out': moveOut,
  '0009-community': community,
  '0010-search': search,
  '0011-notifications': notifications,
  '0012-account-changes': accountChanges,
  '0013-processing': processing,
  '0014-spoken-words': spokenWords,
  '0015-analytics': analytics,
  '0016-admin': admin,
  '0017-site-settings': siteSettings,
  '0018-listening': listening,
  '0019-push': push,
  '0020-site-texts': siteTexts,
  '0021-clean-up': cleanUp,
  '0022-picture-sizes': pictureSizes,
  '0023-cluster': cluster,
  '0024-growth': growth,
  '0025-totals': totals,
  '0026-search-merges': searchMerges,
  '0027-bulk-counts': bulkCounts,
  '0028-deleted-programs': deletedPrograms,
  '0029-last-backup': lastBackup,
};

/** Those that made the format of this name. */
export const migrationsUpTo = (last: string) =>
  Object.fromEntries(Object.entries(MIGRATIONS).filter(([name]) => name <= last));

/** Oldest first. */
export async function appliedMigrations(db: Database): Promise<string[]> {
  if (!(await hasTable(db, 'kysely_migration'))) return [];
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  return rows.map(({ name }) => name).sort();
}

/** Not told, Kysely takes the records in any schema for ours, such as those a restore set aside. */
async function ownSchema(db: Database) {
  if (dialectOf(db) === 'sqlite') return undefined;
  return (await sql<{ name: string }>`select current_schema() as name`.execute(db)).rows[0]?.name;
}

/** Applies what is missing, all or nothing, and gives the names applied. */
export async function migrate(db: Database, migrations = MIGRATIONS): Promise<string[]> {
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  const migrator = new Migrator({ db, provider, migrationTableSchema: await ownSchema(db) });
  const { error, results = [] } = await migrator.migrateToLatest();
  if (error)
    throw error instanceof Error ? error : new Error('A migration failed.', { cause: error });
  return results.map((result) => result.migrationName);
}
