import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table last_backup (
    id integer primary key,
    made_at bigint not null
  )
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
