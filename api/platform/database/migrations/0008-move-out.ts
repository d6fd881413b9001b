import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

// No foreign key: a redirect outlives its program.
const STATEMENTS = `
  create table feed_redirects (
    program_id text primary key,
    feed_url text not null,
    created_at bigint not null
  )
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
