import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table listener_keys (
    day integer primary key,
    secret text not null
  );

  create table listens (
    day integer not null references listener_keys on delete cascade,
    listener text not null,
    episode_id text not null,
    program_id text not null,
    address text not null,
    spans text not null,
    is_download integer not null,
    parts integer not null,
    primary key (day, listener, episode_id)
  );
  create index listens_by_address on listens (day, address, episode_id);

  create table program_days (
    program_id text not null references programs on delete cascade,
    day integer not null,
    downloads integer not null default 0,
    listeners integer not null default 0,
    live_seconds double precision not null default 0,
    live_peak integer not null default 0,
    primary key (program_id, day)
  );
  create index program_days_by_day on program_days (day);
  insert into program_days (program_id, day, live_peak)
    select program_id, started_at / 86400000, max(peak_listeners) from broadcasts group by 1, 2;

  create table episode_days (
    episode_id text not null references episodes on delete cascade,
    day integer not null,
    downloads integer not null default 0,
    web_plays integer not null default 0,
    primary key (episode_id, day)
  );

  create table episode_totals (
    episode_id text primary key references episodes on delete cascade,
    downloads bigint not null
  );

  create table app_days (
    program_id text not null references programs on delete cascade,
    day integer not null,
    episode_id text not null,
    app text not null,
    device text not null,
    downloads integer not null,
    primary key (program_id, day, episode_id, app, device)
  );
  create index app_days_by_episode on app_days (episode_id, day);

  create table part_days (
    episode_id text not null references episodes on delete cascade,
    day integer not null,
    part integer not null,
    web_plays integer not null,
    primary key (episode_id, day, part)
  );

  alter table broadcasts add column listener_seconds double precision not null default 0
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
