import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table site (
    id integer primary key check (id = 1),
    name text not null,
    content_version text not null
  );
  insert into site values (1, 'Skywave', 'new');

  create table users (
    id text primary key,
    handle text not null unique,
    name text not null,
    email text not null unique,
    password_hash text not null,
    role text not null,
    email_verified integer not null,
    suspended integer not null default 0,
    created_at bigint not null
  );
  create index users_newest on users (created_at, id);
  create index users_by_role on users (role);

  create table sessions (
    token_hash text primary key,
    user_id text not null references users on delete cascade,
    created_at bigint not null,
    expires_at bigint not null
  );
  create index sessions_by_user on sessions (user_id);

  create table one_time_tokens (
    token_hash text primary key,
    purpose text not null,
    user_id text references users on delete cascade,
    code_hash text,
    code_attempts integer not null default 0,
    expires_at bigint not null
  );
  create index one_time_tokens_by_user on one_time_tokens (user_id);

  create table images (
    id text primary key,
    color text not null,
    "generated" integer not null,
    keep_until bigint not null
  );

  create table programs (
    id text primary key,
    guid text not null,
    kind text not null,
    title text not null,
    description text not null,
    genre text not null,
    language text not null,
    explicit integer not null,
    cover_id text not null references images,
    status text not null,
    status_reason text,
    follower_count integer not null default 0,
    created_at bigint not null,
    updated_at bigint not null
  );
  create index programs_newest on programs (created_at, id);
  create index programs_by_cover on programs (cover_id);

  create table program_members (
    program_id text not null references programs on delete cascade,
    user_id text not null references users on delete cascade,
    role text not null,
    primary key (program_id, user_id)
  );
  create index program_members_by_user on program_members (user_id);
  create unique index program_owner on program_members (program_id) where role = 'owner';

  create table episodes (
    id text primary key,
    guid text not null,
    program_id text not null references programs on delete cascade,
    author_id text references users on delete set null,
    title text not null,
    description text not null,
    description_html text not null,
    summary text not null,
    season integer,
    number integer,
    explicit integer not null,
    cover_id text references images,
    audio_id text not null,
    encoding_failed integer not null default 0,
    status text not null,
    published_at bigint,
    sort_at bigint generated always as (coalesce(published_at, -9000000000000000)) stored,
    like_count integer not null default 0,
    comment_count integer not null default 0,
    created_at bigint not null,
    updated_at bigint not null,
    unique (program_id, guid)
  );
  create index episodes_newest on episodes (status, sort_at, id);
  create index episodes_by_program on episodes (program_id, status, sort_at, id);
  create index episodes_by_author on episodes (author_id, status, sort_at, id);
  create index episodes_by_cover on episodes (cover_id);

  create table audio_assets (
    id text primary key,
    episode_id text references episodes on delete set null,
    uploader_id text references users on delete set null,
    format text not null,
    size_bytes bigint not null,
    duration_seconds double precision not null,
    created_at bigint not null
  );
  create index audio_assets_by_episode on audio_assets (episode_id);
  create index audio_assets_by_uploader on audio_assets (uploader_id);

  create table uploads (
    id text primary key,
    user_id text references users on delete set null,
    filename text not null,
    size_bytes bigint not null,
    audio text,
    lock_holder text,
    lock_until bigint not null default 0,
    lock_wanted integer not null default 0,
    expires_at bigint not null
  );
  create index uploads_by_user on uploads (user_id);

  create table jobs (
    id text primary key,
    kind text not null,
    payload text not null,
    run_at bigint not null,
    attempts integer not null default 0,
    failed_at bigint,
    error text
  );
  create index jobs_due on jobs (run_at) where failed_at is null;

  create table rate_limits (
    key text primary key,
    hits integer not null,
    resets_at bigint not null
  )
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
