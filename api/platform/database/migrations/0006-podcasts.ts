import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

// SQLite cannot drop "not null" from a column, so audio_id is made anew.
const STATEMENTS = `
  alter table episodes rename column audio_id to required_audio_id;
  alter table episodes add column audio_id text;
  update episodes set audio_id = required_audio_id;
  alter table episodes drop column required_audio_id;
  alter table episodes add column enclosure_url text;
  alter table episodes add column enclosure_type text;
  alter table episodes add column enclosure_bytes bigint;
  alter table episodes add column stated_seconds double precision;
  alter table episodes add column episode_type text not null default 'full';
  alter table episodes add column persons text not null default '[]';

  alter table programs add column author text;
  alter table programs add column website text;

  alter table episode_chapters add column end_seconds double precision;
  alter table episode_chapters add column url text;
  alter table episode_chapters add column image_url text;
  alter table episode_chapters add column is_listed integer not null default 1;

  create table episode_files (
    id text primary key,
    episode_id text references episodes on delete set null,
    kind text not null,
    source_url text not null,
    content_type text not null,
    language text,
    rel text,
    size_bytes bigint,
    created_at bigint not null
  );
  create index episode_files_by_episode on episode_files (episode_id, kind);

  create table feed_details (
    program_id text primary key references programs on delete cascade,
    details text not null
  );

  create table podcasts (
    id text primary key references programs on delete cascade,
    feed_url text not null,
    proved_url text,
    channel text not null,
    cover_url text,
    validators text,
    is_walked integer not null default 0,
    next_refresh_at bigint,
    lease_until bigint not null default 0,
    failures integer not null default 0,
    refreshed_at bigint not null,
    outcome text not null,
    message text not null,
    created_at bigint not null
  );
  create index podcasts_due on podcasts (next_refresh_at);
  create index podcasts_newest on podcasts (created_at, id);

  create table podcast_addresses (
    key text primary key,
    podcast_id text not null references podcasts on delete cascade
  );
  create index podcast_addresses_by_podcast on podcast_addresses (podcast_id);

  create table podcast_items (
    episode_id text primary key,
    podcast_id text not null references podcasts on delete cascade,
    guid text,
    enclosure_url text not null,
    likeness text not null,
    fingerprint text not null,
    art_url text,
    stored_art_url text,
    stored_cover_id text,
    chapters_url text,
    stored_chapters_url text,
    extras_due_at bigint,
    extras_failures integer not null default 0
  );
  create index podcast_items_by_podcast on podcast_items (podcast_id);
  create index podcast_items_due on podcast_items (extras_due_at) where extras_due_at is not null;

  create table podcast_claims (
    id text primary key,
    user_id text not null references users on delete cascade,
    podcast_id text references podcasts on delete cascade,
    feed_url text not null,
    title text not null,
    code text not null,
    owner_email text,
    token_hash text unique,
    expires_at bigint not null,
    unique (user_id, feed_url)
  );
  create index podcast_claims_by_podcast on podcast_claims (podcast_id);

  create table podcast_imports (
    id text not null,
    position integer not null,
    feed_url text not null,
    title text,
    state text not null,
    message text,
    podcast_id text references podcasts on delete set null,
    created_at bigint not null,
    primary key (id, position)
  )
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
