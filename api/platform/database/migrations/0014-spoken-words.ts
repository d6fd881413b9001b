import type { Kysely } from 'kysely';
import { dialectOf } from '../dialect.ts';
import { runStatements } from '../statements.ts';

const TABLES = `
  alter table episode_files add column is_indexed integer not null default 0;
  create index episode_files_to_index on episode_files (id)
    where is_indexed = 0 and kind = 'transcript' and size_bytes is not null;

  create table spoken_transcripts (
    place bigint primary key,
    episode_id text not null,
    file_id text references episode_files on delete set null
  );
  create index spoken_transcripts_by_file on spoken_transcripts (file_id);
  create index spoken_transcripts_by_episode on spoken_transcripts (episode_id);

  create table spoken_passages (
    place bigint primary key,
    paragraph integer not null,
    speaker text,
    text text not null,
    timings text not null
  )`;

const INDEXES = {
  sqlite: `
    create virtual table spoken_index using fts5(
      tokens, tokenize = 'ascii', prefix = '2 3 4', detail = none, content = '', contentless_delete = 1
    )`,
  postgres: `
    create table spoken_index (rowid bigint primary key, tokens tsvector not null);
    create index spoken_index_by_token on spoken_index using gin (tokens) with (fastupdate = off)`,
};

export const up = (db: Kysely<unknown>) => runStatements(db, `${TABLES};${INDEXES[dialectOf(db)]}`);
