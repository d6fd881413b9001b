import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create table push_subscriptions (
    id text primary key,
    session_hash text not null unique references sessions on delete cascade,
    endpoint text not null unique,
    service text not null,
    p256dh text not null,
    auth text not null,
    created_at bigint not null
  );

  create table push_deliveries (
    id text primary key,
    subscription_id text not null references push_subscriptions on delete cascade,
    notice_id text not null,
    service text not null,
    attempts integer not null default 0,
    due_at bigint not null
  );
  create index push_deliveries_by_subscription on push_deliveries (subscription_id);
  create index push_deliveries_due on push_deliveries (service, due_at)
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
