import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table schedules (
    program_id text primary key references programs on delete cascade,
    time_zone text not null,
    updated_at bigint not null
  );

  create table schedule_slots (
    program_id text not null references schedules on delete cascade,
    start_minute integer not null,
    duration_minutes integer not null,
    primary key (program_id, start_minute)
  )
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
