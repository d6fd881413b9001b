import { z } from '@hono/zod-openapi';
import {
  endAllSessions,
  presentAccount,
  requireAnotherAdmin,
  requireUser,
  type UserRow,
} from '../../accounts/index.ts';
import { recordAction, type ActionKind } from '../../audit/index.ts';
import { deleteAccount } from '../../personal-data/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { toFlag } from '../../platform/database/schema.ts';
import { flag } from '../../platform/http/fields.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { changeContent } from '../../site/index.ts';
import { tellMember } from '../mail.ts';
import { reasonField } from '../reason.ts';

export const userChangesSchema = z.object({
  role: z.enum(['user', 'admin']).optional(),
  email_verified: flag.optional(),
  suspended: flag.optional(),
  reason: reasonField.describe('For a suspension. It is mailed, and shown when they sign in.'),
});

async function recordChanges(trx: Database, admin: Viewer, before: UserRow, user: UserRow) {
  const record = (kind: ActionKind, detail?: string | null) =>
    recordAction(trx, admin, { kind, memberId: user.id, detail });

  if (user.role !== before.role)
    await record(user.role === 'admin' ? 'user.promote' : 'user.demote');
  if (user.email_verified !== before.email_verified) {
    await record(user.email_verified ? 'user.verify' : 'user.unverify');
  }
  if (user.suspended !== before.suspended || user.suspension_reason !== before.suspension_reason) {
    await record(user.suspended ? 'user.suspend' : 'user.restore', user.suspension_reason);
    await tellMember(trx, user, user.suspended ? 'suspended' : 'restored', user.suspension_reason);
  }
}

export const updateUser = (
  db: Database,
  admin: Viewer,
  idOrHandle: string,
  changes: z.output<typeof userChangesSchema>,
) =>
  changeContent(db, async (trx) => {
    const before = await requireUser(trx, idOrHandle);
    if (changes.role === 'user' || changes.suspended) await requireAnotherAdmin(trx, before);
    const isSuspended = changes.suspended ?? before.suspended === 1;
    const user = await trx
      .updateTable('users')
      .set({
        role: changes.role,
        email_verified: toFlag(changes.email_verified),
        suspended: toFlag(isSuspended),
        suspension_reason: isSuspended ? changes.reason : null,
      })
      .where('id', '=', before.id)
      .returningAll()
      .executeTakeFirstOrThrow();
    if (isSuspended) await endAllSessions(trx, user.id);
    await recordChanges(trx, admin, before, user);
    return presentAccount(user);
  });

export const deleteUser = (
  db: Database,
  admin: Viewer,
  idOrHandle: string,
  reason?: string | null,
) =>
  changeContent(db, async (trx) => {
    const user = await requireUser(trx, idOrHandle);
    // First, since admins may delete themselves. The handle is all that stays of the member.
    const target = { title: `@${user.handle}` };
    await recordAction(trx, admin, { kind: 'user.delete', target, detail: reason });
    await deleteAccount(trx, user);
    await tellMember(trx, user, 'deleted', reason);
  });
