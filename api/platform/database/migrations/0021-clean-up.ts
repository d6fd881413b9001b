import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table clean_up_pauses (
    id text primary key,
    held_until bigint not null
  )
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
