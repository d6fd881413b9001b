import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  alter table site add column description text not null default '';
  alter table site add column logo_id text;
  alter table site add column registration_open integer not null default 1;
  alter table site add column programs_need_approval integer not null default 0;
  alter table site add column member_quota_mb integer;

  alter table invitations add column has_admitted integer not null default 0
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
