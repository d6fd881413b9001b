import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table positions (
    id text primary key,
    user_id text not null references users on delete cascade,
    episode_id text not null references episodes on delete cascade,
    position_seconds double precision not null,
    is_played integer not null,
    listened_at bigint not null,
    received_at bigint not null,
    unique (user_id, episode_id)
  );
  create index positions_by_recency on positions (user_id, listened_at);
  create index positions_by_episode on positions (episode_id);

  create table queue_entries (
    id text primary key,
    user_id text not null references users on delete cascade,
    episode_id text not null references episodes on delete cascade,
    rank double precision,
    changed_at bigint not null,
    unique (user_id, episode_id)
  );
  create index queue_entries_by_episode on queue_entries (episode_id)
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
