import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  alter table audio_assets add column header_bytes bigint not null default 0
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
