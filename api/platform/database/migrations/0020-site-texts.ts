import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table site_texts (
    name text primary key,
    markdown text not null,
    updated_at bigint not null
  )
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
