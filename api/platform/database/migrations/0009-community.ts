import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  alter table site add column activity_version text not null default 'new';

  create table pictures (
    id text primary key,
    width integer not null,
    height integer not null,
    keep_until bigint not null
  );

  alter table users add column bio text not null default '';
  alter table users add column avatar_id text references pictures;
  alter table users add column follower_count integer not null default 0;
  create index users_by_avatar on users (avatar_id);

  create table follows (
    id text primary key,
    follower_id text not null references users on delete cascade,
    user_id text references users on delete cascade,
    program_id text references programs on delete cascade,
    created_at bigint not null,
    unique (follower_id, user_id),
    unique (follower_id, program_id),
    check ((user_id is null) != (program_id is null))
  );
  create index follows_by_follower on follows (follower_id, created_at, id);
  create index follows_by_user on follows (user_id, created_at, id);
  create index follows_by_program on follows (program_id, created_at, id);

  create table likes (
    id text primary key,
    user_id text not null references users on delete cascade,
    episode_id text not null references episodes on delete cascade,
    created_at bigint not null,
    unique (user_id, episode_id)
  );
  create index likes_by_user on likes (user_id, created_at, id);
  create index likes_by_episode on likes (episode_id, created_at, id);

  create table comments (
    id text primary key,
    episode_id text not null references episodes on delete cascade,
    parent_id text references comments on delete cascade,
    author_id text references users on delete set null,
    body text not null,
    at_seconds double precision,
    created_at bigint not null
  );
  create index comments_by_episode on comments (episode_id, created_at, id);
  create index comments_by_parent on comments (parent_id, created_at, id);
  create index comments_by_author on comments (author_id);

  create table posts (
    id text primary key,
    author_id text not null references users on delete cascade,
    title text not null,
    body text not null,
    body_html text not null,
    summary text not null,
    picture_id text references pictures,
    picture_alt text not null default '',
    created_at bigint not null,
    updated_at bigint not null
  );
  create index posts_newest on posts (created_at, id);
  create index posts_by_author on posts (author_id, created_at, id);
  create index posts_by_picture on posts (picture_id);

  create table blocks (
    id text primary key,
    blocker_id text not null references users on delete cascade,
    blocked_id text not null references users on delete cascade,
    created_at bigint not null,
    unique (blocker_id, blocked_id)
  );
  create index blocks_by_blocked on blocks (blocked_id);

  create table reports (
    id text primary key,
    reporter_id text references users on delete set null,
    target_type text not null,
    target_id text not null,
    target_path text not null,
    excerpt text not null,
    reason text not null,
    note text not null,
    created_at bigint not null,
    closed_at bigint,
    unique (reporter_id, target_type, target_id)
  );
  create index reports_open on reports (created_at, id) where closed_at is null
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
