import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table live_lease (
    id integer primary key check (id = 1),
    holder_id text not null,
    seat text not null,
    url text not null,
    encoder_host text not null,
    encoder_port integer,
    held_until bigint not null
  );
  create table secret_key (
    id integer primary key check (id = 1),
    fingerprint text not null
  );
  alter table recordings add column is_in_storage integer not null default 0
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
