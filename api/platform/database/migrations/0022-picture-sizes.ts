import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  alter table images add column size_bytes bigint;
  alter table pictures add column size_bytes bigint
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
