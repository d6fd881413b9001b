import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `select 1`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
