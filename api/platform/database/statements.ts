import { sql, type Kysely } from 'kysely';

/** Runs a migration's SQL one statement at a time, which is all that SQLite's driver takes. */
export async function runStatements(db: Kysely<unknown>, statements: string) {
  for (const statement of statements.split(';')) await sql.raw(statement).execute(db);
}
