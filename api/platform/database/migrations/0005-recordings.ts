import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table recording_settings (
    program_id text primary key references programs on delete cascade,
    mode text not null,
    max_minutes integer not null,
    expire_days integer
  );

  create table recordings (
    id text primary key,
    program_id text references programs on delete set null,
    broadcast_id text references broadcasts on delete set null,
    host_id text references users on delete set null,
    title text not null,
    part integer not null,
    offset_seconds double precision not null,
    state text not null,
    ending text,
    started_at bigint not null,
    seen_at bigint not null
  );

  create table recording_warnings (
    program_id text not null references programs on delete cascade,
    reason text not null,
    created_at bigint not null,
    primary key (program_id, reason)
  );

  create table recorded_episodes (
    episode_id text primary key references episodes on delete cascade,
    broadcast_id text references broadcasts on delete set null,
    offset_seconds double precision not null,
    note text
  );
  create index recorded_episodes_by_broadcast on recorded_episodes (broadcast_id);

  create table episode_chapters (
    episode_id text not null references episodes on delete cascade,
    start_seconds double precision not null,
    title text not null,
    primary key (episode_id, start_seconds)
  );

  alter table episodes add column can_expire integer not null default 0
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
