import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table clean_up_pauses (
    id text primary key,
    held_until bigint not null
  );

  create table trash (
    key text primary key,
    kind text not null,
    title text not null,
    size_bytes bigint not null,
    trashed_at bigint not null,
    purge_at bigint not null,
    is_confirmed integer not null default 0,
    deleting_until bigint not null default 0
  );
  create index trash_purge on trash (purge_at);

  create table clean_up_refusals (
    step text primary key,
    file_count integer not null,
    size_bytes bigint not null,
    used_count integer not null,
    created_at bigint not null
  );

  create table last_sweep (
    id integer primary key,
    missing_count integer not null,
    missing_keys text not null,
    swept_at bigint not null
  );

  create index audio_assets_tail on audio_assets (tail_of) where tail_of is not null
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
