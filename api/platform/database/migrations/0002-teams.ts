import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

export const up = (db: Kysely<unknown>) => runStatements(db, `select 1`);
