import type { Database } from '../platform/database/index.ts';
import { newId } from '../platform/ids.ts';
import type { ActionKind } from './kinds.ts';
import { tellAuthor } from './removal-mail.ts';

interface Action {
  kind: ActionKind;
  /** The title is copied, so that the entry outlives its target. */
  target?: { id?: string; title: string };
  /** Whose account or words it is about. Their name is looked up, and goes with the account. */
  memberId?: string | null;
  /** The admin's reason, or what changed. Never a secret or an e-mail address. */
  detail?: string | null;
}

/** Call it in the transaction that acts, so that neither is stored without the other. */
export async function recordAction(trx: Database, admin: { id: string | null }, action: Action) {
  const { kind, target, memberId } = action;
  const title = target?.title ?? '';
  const detail = action.detail ?? '';
  await trx
    .insertInto('admin_actions')
    .values({
      id: newId(),
      admin_id: admin.id,
      kind,
      target_id: target?.id,
      title,
      member_id: memberId,
      detail,
      created_at: Date.now(),
    })
    .execute();
  if (memberId && memberId !== admin.id) {
    await tellAuthor(trx, kind, { authorId: memberId, title, reason: detail });
  }
}

/** Call it before a member's row is deleted. What was done stays, without a word about them. */
export async function forgetMember(trx: Database, memberId: string) {
  await trx
    .updateTable('admin_actions')
    .set({ title: '', detail: '' })
    .where('member_id', '=', memberId)
    .execute();
}
