import type { Insertable, Selectable } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { newId } from '../platform/ids.ts';
import { queuePushes } from '../push/index.ts';

export type Notice = Selectable<Tables['notices']>;
type NewNotice = Omit<Insertable<Tables['notices']>, 'id' | 'created_at'>;

/** An owner or an admin must know of these, whoever caused them. */
export const UNBLOCKABLE_KINDS: Notice['kind'][] = ['host', 'report'];

/** Gives nothing if the same thing has happened before. */
export const recordNotice = (trx: Database, notice: NewNotice, epochMs = Date.now()) =>
  trx
    .insertInto('notices')
    .values({ ...notice, id: newId(), created_at: epochMs })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();

/** Leaves out its actor, whoever has blocked them, and whoever has switched its kind off. */
export async function deliver(trx: Database, notice: Notice, userIds: string[]) {
  if (userIds.length === 0) return;
  const actorId = notice.actor_id ?? '';
  const unwilling = await trx
    .selectFrom('muted_notifications')
    .select('user_id')
    .where('user_id', 'in', userIds)
    .where('kind', '=', notice.kind)
    .unionAll(
      trx
        .selectFrom('blocks')
        .select('blocker_id as user_id')
        .where('blocker_id', 'in', userIds)
        .where('blocked_id', '=', UNBLOCKABLE_KINDS.includes(notice.kind) ? '' : actorId),
    )
    .execute();
  const leftOut = new Set([actorId, ...unwilling.map(({ user_id }) => user_id)]);
  const created_at = Date.now();
  const rows = userIds
    .filter((id) => !leftOut.has(id))
    .map((user_id) => ({ id: notice.id + user_id, user_id, notice_id: notice.id, created_at }));
  if (rows.length === 0) return;
  const told = await trx
    .insertInto('notifications')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .returning('user_id')
    .execute();
  if (told.length > 0 && (notice.kind === 'live' || notice.kind === 'episode')) {
    await queuePushes(
      trx,
      notice.id,
      told.map(({ user_id }) => user_id),
    );
  }
}

export async function deliverToAdmins(trx: Database, notice: Notice) {
  const admins = await trx.selectFrom('users').select('id').where('role', '=', 'admin').execute();
  const adminIds = admins.map(({ id }) => id);
  await deliver(trx, notice, adminIds);
}
