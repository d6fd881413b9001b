import { sql } from 'kysely';
import type { Database } from '../../platform/database/index.ts';

/** Narrow it by the day of joining, or by role and status as in `users`. */
export const countMembers = (db: Database) =>
  db.selectFrom('member_days').select(sql<number>`coalesce(sum(total), 0)`.as('total'));
