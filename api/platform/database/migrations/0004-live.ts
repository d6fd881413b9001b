import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table stream_keys (
    program_id text not null references programs on delete cascade,
    user_id text not null references users on delete cascade,
    key_hash text not null unique,
    created_at bigint not null,
    primary key (program_id, user_id)
  );

  create table broadcasts (
    id text primary key,
    program_id text not null references programs on delete cascade,
    host_id text references users on delete set null,
    title text not null,
    source text not null,
    codec text not null,
    now_playing text,
    state text not null,
    end_reason text,
    listeners integer not null default 0,
    peak_listeners integer not null default 0,
    started_at bigint not null,
    seen_at bigint not null
  );
  create index broadcasts_running on broadcasts (program_id) where state != 'ended';
  create index broadcasts_newest on broadcasts (started_at, id);
  create index broadcasts_by_program on broadcasts (program_id, started_at, id);

  create table broadcast_tracks (
    id text primary key,
    broadcast_id text not null references broadcasts on delete cascade,
    title text not null,
    started_at bigint not null,
    offset_seconds double precision not null
  );
  create index broadcast_tracks_in_order on broadcast_tracks (broadcast_id, offset_seconds);

  create table stopped_hosts (
    program_id text not null references programs on delete cascade,
    user_id text not null references users on delete cascade,
    stopped_by text references users on delete set null,
    lifted_by text not null,
    created_at bigint not null,
    primary key (program_id, user_id)
  );

  create table source_refusals (
    program_id text not null references programs on delete cascade,
    reason text not null,
    detail text not null,
    created_at bigint not null,
    primary key (program_id, reason)
  );

  create table station_programs (
    program_id text primary key references programs on delete cascade
  );

  create table station (
    id integer primary key check (id = 1),
    fallback_program_id text references programs on delete set null
  );
  insert into station values (1, null)
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
