import { z } from '@hono/zod-openapi';
import { endAllSessions, presentAccount, requireUser, type Account } from '../accounts/index.ts';
import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import { flag } from '../platform/http/fields.ts';
import { Problem } from '../platform/http/problem.ts';
import { changeContent } from '../site/index.ts';

export const userChangesSchema = z.object({
  role: z.enum(['user', 'admin']).optional(),
  email_verified: flag.optional(),
  suspended: flag.optional(),
});

async function requireAnActiveAdmin(trx: Database) {
  const admin = await trx
    .selectFrom('users')
    .select('id')
    .where((eb) => eb.and({ role: 'admin', suspended: 0 }))
    .limit(1)
    .executeTakeFirst();
  if (!admin) throw new Problem(409, 'This is the last admin. Make someone else an admin first.');
}

export const updateUser = (
  db: Database,
  idOrHandle: string,
  changes: z.output<typeof userChangesSchema>,
): Promise<Account> =>
  changeContent(db, async (trx) => {
    const { id, role } = await requireUser(trx, idOrHandle);
    const user = await trx
      .updateTable('users')
      .set({
        role: changes.role ?? role,
        email_verified: toFlag(changes.email_verified),
        suspended: toFlag(changes.suspended),
      })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
    await requireAnActiveAdmin(trx);
    if (user.suspended) await endAllSessions(trx, id);
    return presentAccount(user);
  });
