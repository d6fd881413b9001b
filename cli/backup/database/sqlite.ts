import { existsSync } from 'node:fs';
import { link, mkdir, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { openDatabase, sqlitePath } from '../../../api/platform/database/index.ts';
import { isDamaged } from '../../../api/platform/database/open.ts';
import { markUnfinished } from '../../../api/platform/database/unfinished.ts';
import { asideFolder } from '../aside.ts';
import type { Engine } from './engine.ts';

export const sqlite: Engine = {
  beginSnapshot: 'begin',

  async sizeBytes(db) {
    const { rows } = await sql<{ bytes: number }>`
      select page_count * page_size as bytes from pragma_page_count, pragma_page_size`.execute(db);
    return rows[0]?.bytes ?? 0;
  },

  async listTables(db) {
    const { rows } = await sql<{ name: string; type: string; columns: string }>`
      select list.name, list.type, json_group_array(info.name) as columns
      from pragma_table_list as list, pragma_table_info(list.name) as info
      where list.schema = 'main' and list.type in ('table', 'virtual')
        and list.name not glob 'sqlite_*'
      group by list.name`.execute(db);
    return rows.map(({ name, type, columns }) => ({
      name,
      columns: [...(JSON.parse(columns) as string[]), ...(type === 'virtual' ? ['rowid'] : [])],
      isTextIndex: type === 'virtual',
    }));
  },

  async *readRows(db, { name, columns, isTextIndex }) {
    let query = sql`select ${sql.join(columns.map((column) => sql.id(column)))} from ${sql.id(name)}`;
    if (isTextIndex) {
      // The index keeps no text, so a row's tokens are gathered from the list of all terms.
      const terms = sql.id('temp', `${name}_terms`);
      await sql`create virtual table if not exists ${terms}
        using fts5vocab(main, ${sql.id(name)}, instance)`.execute(db);
      query = sql`
        select doc as rowid, coalesce(group_concat(term, ' ' order by term), '') as tokens
        from (select doc, term from ${terms} union all select rowid, null from ${sql.id(name)})
        group by doc`;
    }
    yield* db
      .selectFrom(sql`(${query})`.as('found'))
      .selectAll()
      .stream();
  },

  insertRows(trx, { name, columns }, rows) {
    // The driver would bind a whole number as a float, which FTS5 does not take for a rowid.
    const values = columns.map((_, index) => sql`value ->> ${sql.lit(index)}`);
    return sql`insert into ${sql.id(name)} (${sql.join(columns.map((column) => sql.id(column)))})
      select ${sql.join(values)} from json_each(${JSON.stringify(rows)})`.execute(trx);
  },

  async suspendRules(trx) {
    await sql`pragma defer_foreign_keys = on`.execute(trx);
    const { rows } = await sql<{ name: string; sql: string }>`
      select name, sql from sqlite_schema where type = 'trigger'`.execute(trx);
    for (const { name } of rows) await sql`drop trigger ${sql.id(name)}`.execute(trx);
    return rows.map((trigger) => trigger.sql);
  },

  isInUse(config) {
    if (!existsSync(sqlitePath(config))) return Promise.resolve(false);
    const file = new Sqlite(sqlitePath(config), { timeout: 0 });
    try {
      // In WAL mode even an idle connection holds a lock that this conflicts with.
      file.exec('pragma locking_mode = exclusive; begin exclusive; rollback');
      return Promise.resolve(false);
    } catch (error) {
      if (isDamaged(error)) return Promise.resolve(false);
      if (!(error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY')) throw error;
      return Promise.resolve(true);
    } finally {
      file.close();
    }
  },

  async startAfresh(config, log, mark, keep) {
    const drafting = { ...config, dataDir: join(config.dataDir, 'new-database') };
    await rm(drafting.dataDir, { recursive: true, force: true });
    await mkdir(drafting.dataDir, { recursive: true, mode: 0o700 });
    const draft = openDatabase(drafting, log);
    await markUnfinished(draft, mark).finally(() => draft.destroy());

    const path = sqlitePath(config);
    const folder = asideFolder(config, mark.stamp);
    const logs = [`${path}-wal`, `${path}-shm`];
    if (keep) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      // A link, since with no file at all a start would make an empty site.
      for (const file of [path, ...logs].filter(existsSync)) {
        await link(file, join(folder, basename(file)));
      }
    }
    for (const file of logs) await rm(file, { force: true });
    await rename(sqlitePath(drafting), path);
    await rm(drafting.dataDir, { recursive: true });
    return folder;
  },
};
