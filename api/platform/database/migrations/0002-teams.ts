import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table invitations (
    id text primary key,
    token_hash text not null unique,
    program_id text not null references programs on delete cascade,
    inviter_id text not null references users on delete cascade,
    note text not null,
    created_at bigint not null,
    expires_at bigint not null
  );
  create index invitations_by_program on invitations (program_id, created_at)
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
