import type { Kysely } from 'kysely';
import { runStatements } from '../statements.ts';

const STATEMENTS = `
  create index episodes_public_by_author on episodes (author_id, status, program_id, like_count)
`;

export const up = (db: Kysely<unknown>) => runStatements(db, STATEMENTS);
