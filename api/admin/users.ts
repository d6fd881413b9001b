import { z } from '@hono/zod-openapi';
import {
  endAllSessions,
  presentAccount,
  requireAnotherAdmin,
  requireUser,
  type Account,
} from '../accounts/index.ts';
import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import { flag } from '../platform/http/fields.ts';
import { changeContent } from '../site/index.ts';

export const userChangesSchema = z.object({
  role: z.enum(['user', 'admin']).optional(),
  email_verified: flag.optional(),
  suspended: flag.optional(),
});

export const updateUser = (
  db: Database,
  idOrHandle: string,
  changes: z.output<typeof userChangesSchema>,
): Promise<Account> =>
  changeContent(db, async (trx) => {
    const before = await requireUser(trx, idOrHandle);
    if (changes.role === 'user' || changes.suspended) await requireAnotherAdmin(trx, before);
    const user = await trx
      .updateTable('users')
      .set({
        role: changes.role ?? before.role,
        email_verified: toFlag(changes.email_verified),
        suspended: toFlag(changes.suspended),
      })
      .where('id', '=', before.id)
      .returningAll()
      .executeTakeFirstOrThrow();
    if (user.suspended) await endAllSessions(trx, user.id);
    return presentAccount(user);
  });
