import type { Database } from '../platform/database/index.ts';
import { forEachKind, kindSchema, type NotificationChoices } from './schemas.ts';

export async function getChoices(db: Database, userId: string): Promise<NotificationChoices> {
  const muted = await db
    .selectFrom('muted_notifications')
    .select('kind')
    .where('user_id', '=', userId)
    .execute();
  return forEachKind((kind) => !muted.some((row) => row.kind === kind));
}

export const changeChoices = (
  db: Database,
  userId: string,
  changes: Partial<NotificationChoices>,
) =>
  db.transaction().execute(async (trx) => {
    for (const kind of kindSchema.options) {
      const row = { user_id: userId, kind };
      if (changes[kind] === true) {
        await trx
          .deleteFrom('muted_notifications')
          .where((eb) => eb.and(row))
          .execute();
      } else if (changes[kind] === false) {
        await trx
          .insertInto('muted_notifications')
          .values(row)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    }
    return getChoices(trx, userId);
  });
