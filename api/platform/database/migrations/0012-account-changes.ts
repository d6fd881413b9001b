import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

// The indexes are for the foreign keys that deleting an account and its programs follows.
const STATEMENTS = `
  create table address_changes (
    id text primary key,
    user_id text not null unique references users on delete cascade,
    email text not null,
    token_hash text unique,
    expires_at bigint not null
  );

  create index invitations_by_inviter on invitations (inviter_id);
  create index stream_keys_by_user on stream_keys (user_id);
  create index broadcasts_by_host on broadcasts (host_id);
  create index stopped_hosts_by_user on stopped_hosts (user_id);
  create index stopped_hosts_by_stopper on stopped_hosts (stopped_by);
  create index recordings_by_program on recordings (program_id);
  create index recordings_by_broadcast on recordings (broadcast_id);
  create index recordings_by_host on recordings (host_id);
  create index podcast_imports_by_podcast on podcast_imports (podcast_id)
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
