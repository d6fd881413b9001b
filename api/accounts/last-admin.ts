import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import type { UserRow } from './schemas.ts';

/** Suspended admins do not count. */
export async function isLastAdmin(db: Database, { id }: UserRow) {
  const admins = await db
    .selectFrom('users')
    .select('id')
    .where((eb) => eb.and({ role: 'admin', suspended: 0 }))
    .limit(2)
    .execute();
  return admins.length === 1 && admins[0]?.id === id;
}

/** Call it inside `changeContent`, before the member loses their standing. */
export async function requireAnotherAdmin(trx: Database, user: UserRow) {
  if (await isLastAdmin(trx, user)) {
    throw new Problem(409, 'This is the last admin. Make someone else an admin first.');
  }
}
