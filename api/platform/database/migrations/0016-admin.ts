import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table admin_actions (
    id text primary key,
    admin_id text references users on delete set null,
    kind text not null,
    target_id text,
    title text not null,
    member_id text references users on delete set null,
    detail text not null,
    created_at bigint not null
  );
  create index admin_actions_newest on admin_actions (created_at, id);
  create index admin_actions_by_admin on admin_actions (admin_id);
  create index admin_actions_by_member on admin_actions (member_id);

  alter table users add column suspension_reason text;

  create index reports_by_target on reports (target_id)
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
