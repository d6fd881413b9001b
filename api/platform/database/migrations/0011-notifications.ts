import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table notices (
    id text primary key,
    kind text not null,
    subject text not null,
    actor_id text references users on delete set null,
    program_id text references programs on delete cascade,
    episode_id text references episodes on delete cascade,
    broadcast_id text references broadcasts on delete cascade,
    comment_id text references comments on delete cascade,
    status text,
    reason text,
    audience text,
    reached_at bigint not null default 0,
    reached_id text not null default '',
    created_at bigint not null,
    unique (kind, subject)
  );
  create index notices_by_actor on notices (actor_id);
  create index notices_by_program on notices (program_id, kind, created_at);
  create index notices_by_episode on notices (episode_id);
  create index notices_by_broadcast on notices (broadcast_id);
  create index notices_by_comment on notices (comment_id);

  create table notifications (
    id text primary key,
    user_id text not null references users on delete cascade,
    notice_id text not null,
    is_read integer not null default 0,
    created_at bigint not null
  );
  create index notifications_by_user on notifications (user_id, created_at, id, is_read);
  create index notifications_oldest on notifications (created_at);

  create table muted_notifications (
    user_id text not null references users on delete cascade,
    kind text not null,
    primary key (user_id, kind)
  )
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
