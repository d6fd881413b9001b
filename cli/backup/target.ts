// The database that a restore or a move fills.
import type { Config } from '../../api/platform/config.ts';
import { hasTable } from '../../api/platform/database/dialect.ts';
import type { Database } from '../../api/platform/database/index.ts';
import { explainFault, isDamaged } from '../../api/platform/database/open.ts';
import {
  findUnfinished,
  markFinished,
  type Unfinished,
} from '../../api/platform/database/unfinished.ts';
import type { Log } from '../../api/platform/log.ts';
import { engineFor, listTables } from './database/tables.ts';
import { hasNoDatabase, requireStopped, withDatabase } from './site.ts';
import type { Task } from './task.ts';

export interface Target {
  /** A blank site has been started, but never set up. */
  holds: 'nothing' | 'blank site' | 'data';
  interrupted?: Unfinished;
}

async function examine(db: Database): Promise<Target> {
  const interrupted = await findUnfinished(db);
  if (interrupted) return { holds: 'nothing', interrupted };
  if (!(await hasTable(db, 'kysely_migration'))) {
    return { holds: (await listTables(db)).length > 0 ? 'data' : 'nothing' };
  }
  const member =
    (await hasTable(db, 'users')) &&
    (await db.selectFrom('users').select('id').limit(1).executeTakeFirst());
  return { holds: member ? 'data' : 'blank site' };
}

/** Refuses one that is in use. */
export async function examineTarget(config: Config, log: Log): Promise<Target> {
  if (hasNoDatabase(config)) return { holds: 'nothing' };
  await requireStopped(config, log);
  return withDatabase(config, log, examine).catch((error: unknown) => {
    if (isDamaged(error)) return { holds: 'data' };
    throw explainFault(config, error);
  });
}

/** Empties the database, which no process then starts on until `fill` has succeeded. */
export async function replaceDatabase<Result>(
  config: Config,
  task: Task,
  { holds, mark }: Target & { mark: Unfinished },
  fill: (db: Database) => Promise<Result>,
) {
  const keep = holds !== 'nothing';
  const place = await engineFor(config).startAfresh(config, task.log, mark, keep);
  if (keep) task.say(`The database that was there is kept in ${place}.`);
  return withDatabase(config, task.log, async (db) => {
    const result = await fill(db);
    await markFinished(db);
    return result;
  });
}
