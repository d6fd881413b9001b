import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  alter table audio_assets add column header_bytes bigint not null default 0;
  alter table audio_assets add column role text not null default 'original';
  alter table audio_assets add column access text not null default 'public';
  alter table audio_assets add column tail_of text;
  alter table audio_assets add column skipped_bytes bigint not null default 0;
  update audio_assets set role = 'edition' where id in (select id || 'e' from audio_assets);
  alter table episodes drop column encoding_failed;
  delete from jobs where kind = 'episodes.encode';

  create table episode_audio (
    episode_id text primary key references episodes on delete cascade,
    source_id text not null,
    start_seconds double precision not null default 0,
    end_seconds double precision,
    is_levelled integer not null default 0,
    revision integer not null default 0,
    state text not null,
    fault text,
    applied text not null,
    cut_marks text,
    source_sound text,
    sound text,
    quick_start_id text,
    data_saver_id text,
    updated_at bigint not null
  );
  create index episode_audio_by_state on episode_audio (state, updated_at);

  create table audio_settings (
    program_id text primary key references programs on delete cascade,
    is_levelled integer not null
  )
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
