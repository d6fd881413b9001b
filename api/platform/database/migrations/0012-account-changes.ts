import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table address_changes (
    id text primary key,
    user_id text not null unique references users on delete cascade,
    email text not null,
    token_hash text unique,
    expires_at bigint not null
  )
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
