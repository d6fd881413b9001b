import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table moves_in (
    program_id text primary key references programs on delete cascade,
    turn bigint not null default 0,
    comparison text,
    redirect text,
    started_at bigint not null,
    moved_at bigint
  );

  create table move_in_copies (
    id text primary key,
    episode_id text not null unique references episodes on delete cascade,
    program_id text not null references moves_in on delete cascade,
    fingerprint text not null,
    wanted_audio text not null,
    copied_audio text not null default '',
    revision integer not null default 0,
    state text not null,
    failures integer not null,
    due_at bigint not null,
    lease_until bigint not null default 0,
    fault text,
    note text
  );
  create index move_in_copies_due on move_in_copies (program_id, state, due_at)
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
