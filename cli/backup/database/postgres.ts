import { setTimeout as sleep } from 'node:timers/promises';
import { sql, type RawBuilder } from 'kysely';
import { openDatabase, type Database } from '../../../api/platform/database/index.ts';
import { APPLICATION_NAME } from '../../../api/platform/database/postgres.ts';
import { markUnfinished } from '../../../api/platform/database/unfinished.ts';
import type { Engine, FoundTable } from './engine.ts';

const OWN_SCHEMA = sql`(select oid from pg_namespace where nspname = current_schema())`;
const OF_EXTENSIONS = sql`(select objid from pg_depend where deptype = 'e')`;
const OWN_TABLES = sql`(select oid from pg_class
  where relnamespace = ${OWN_SCHEMA} and relkind = 'r' and oid not in ${OF_EXTENSIONS})`;

/** The query gives statements, which `format` has quoted. */
async function statementsOf(db: Database, query: RawBuilder<unknown>) {
  const { rows } = await sql<{ text: string }>`select * from (${query}) as s(text)`.execute(db);
  return rows.map(({ text }) => text);
}

async function runEach(db: Database, query: RawBuilder<unknown>) {
  for (const statement of await statementsOf(db, query)) await sql.raw(statement).execute(db);
}

export const postgres: Engine = {
  beginSnapshot: 'begin isolation level repeatable read read only',

  async sizeBytes(db) {
    const { rows } = await sql<{ bytes: number | null }>`
      select sum(pg_total_relation_size(oid)) as bytes from ${OWN_TABLES} as own`.execute(db);
    return rows[0]?.bytes ?? 0;
  },

  async listTables(db) {
    const { rows } = await sql<FoundTable>`
      select relname as name, json_agg(attname) as columns,
        bool_or(atttypid = 'tsvector'::regtype) as "isTextIndex"
      from pg_class join pg_attribute on attrelid = pg_class.oid
      where attrelid in ${OWN_TABLES} and attnum > 0 and not attisdropped and attgenerated = ''
      group by relname`.execute(db);
    return rows;
  },

  async *readRows(db, { name, columns, isTextIndex }) {
    const values = isTextIndex
      ? sql`rowid, array_to_string(tsvector_to_array(tokens), ' ') as tokens`
      : sql.join(columns.map((column) => sql.id(column)));
    await sql`declare copying cursor for select ${values} from ${sql.id(name)}`.execute(db);
    for (;;) {
      const { rows } = await sql<Record<string, unknown>>`fetch 500 from copying`.execute(db);
      if (rows.length === 0) break;
      yield* rows;
    }
    await sql`close copying`.execute(db);
  },

  insertRows(trx, { name, columns, isTextIndex }, rows) {
    const tuples = rows.map((row) => {
      const values = row.map((value, index) =>
        isTextIndex && columns[index] === 'tokens'
          ? sql`array_to_tsvector(string_to_array(${value}, ' '))`
          : value,
      );
      return sql`(${sql.join(values)})`;
    });
    return sql`insert into ${sql.id(name)} (${sql.join(columns.map((column) => sql.id(column)))})
      overriding system value values ${sql.join(tuples)}`.execute(trx);
  },

  async suspendRules(trx) {
    const keys = sql`pg_constraint where contype = 'f' and conrelid in ${OWN_TABLES}`;
    const triggers = (change: string) => sql`
      select format('alter table %s %s trigger user', oid::regclass, ${sql.lit(change)})
      from ${OWN_TABLES} as own`;
    const resuming = await statementsOf(
      trx,
      sql`
        select format('alter table %s add constraint %I %s',
          conrelid::regclass, conname, pg_get_constraintdef(oid)) from ${keys}
        union all ${triggers('enable')}
        union all select format('select setval(pg_get_serial_sequence(%L, %L), max(%I)) from %s',
          attrelid::regclass, attname, attname, attrelid::regclass)
        from pg_attribute where attidentity != '' and attrelid in ${OWN_TABLES}`,
    );
    await runEach(
      trx,
      sql`select format('alter table %s drop constraint %I', conrelid::regclass, conname)
        from ${keys} union all ${triggers('disable')}`,
    );
    return resuming;
  },

  async isInUse(config, log) {
    const db = openDatabase(config, log);
    const others = sql`select 1 from pg_stat_activity where datname = current_database()
      and application_name = ${APPLICATION_NAME} and pid != pg_backend_pid()`;
    try {
      // A connection that has just closed is listed for a moment longer.
      for (let look = 0; look < 10; look += 1) {
        if ((await others.execute(db)).rows.length === 0) return false;
        await sleep(100);
      }
      return true;
    } finally {
      await db.destroy();
    }
  },

  async startAfresh(config, log, mark, keep) {
    const schema = `replaced_${mark.stamp.replaceAll(/\D/g, '')}`;
    const [verb, ending] = keep ? ['alter', `set schema ${schema}`] : ['drop', 'cascade'];
    const form = (kind: string) => sql.lit(`${verb} ${kind} %s ${ending}`);
    const db = openDatabase(config, log);
    const starting = db.transaction().execute(async (trx) => {
      if (keep) await sql`create schema ${sql.id(schema)}`.execute(trx);
      await runEach(
        trx,
        sql`select format(${form('table')}, oid::regclass) from ${OWN_TABLES} as own
          union all select format(${form('routine')}, oid::regprocedure) from pg_proc
          where pronamespace = ${OWN_SCHEMA} and prorettype = 'trigger'::regtype
            and oid not in ${OF_EXTENSIONS}`,
      );
      await markUnfinished(trx, mark);
    });
    await starting.finally(() => db.destroy());
    return `the schema ${schema}`;
  },
};
