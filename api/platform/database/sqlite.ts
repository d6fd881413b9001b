import Sqlite from 'better-sqlite3';
import {
  CompiledQuery,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type Dialect,
} from 'kysely';
import { LRUCache } from 'lru-cache';
import { SqliteCompiler } from './compilers.ts';
import { LOCK_WAIT_MS } from './outages.ts';
import { BLOCKING_WAIT_MS, patient } from './sqlite-patience.ts';

class ImmediateDriver extends SqliteDriver {
  #connection: DatabaseConnection | undefined;

  override async acquireConnection() {
    return (this.#connection ??= patient(await super.acquireConnection()));
  }

  // A deferred transaction that reads, then writes, fails at once if another process wrote between.
  override async beginTransaction(connection: DatabaseConnection) {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

class AtomicMigrationsAdapter extends SqliteAdapter {
  // SQLite does roll back schema changes; told so, Kysely commits a migration with its record.
  override get supportsTransactionalDdl() {
    return true;
  }
}

/** It never runs `analyze`: without statistics, every site gets the plans that our tests have seen. */
export function sqliteDialect(path: string): Dialect {
  const file = new Sqlite(path, { timeout: LOCK_WAIT_MS });
  file.pragma('journal_mode = WAL');
  file.pragma('synchronous = FULL');
  file.pragma('foreign_keys = ON');
  file.pragma(`busy_timeout = ${BLOCKING_WAIT_MS}`);
  // SQLite's own knows only ASCII. No index may use it, or other programs could not write the file.
  file.function('lower', { deterministic: true }, (text: unknown) =>
    typeof text === 'string' ? text.toLowerCase() : text,
  );

  const statements = new LRUCache<string, Sqlite.Statement>({
    max: 500,
    memoMethod: (sql) => file.prepare(sql),
  });
  const config = {
    database: {
      prepare: (sql: string) => statements.memo(sql),
      close: () => file.close(),
      get inTransaction() {
        return file.inTransaction;
      },
    },
  };
  return Object.assign(new SqliteDialect(config), {
    createDriver: () => new ImmediateDriver(config),
    createQueryCompiler: () => new SqliteCompiler(),
    createAdapter: () => new AtomicMigrationsAdapter(),
  });
}
