// An admin's links for registering while registration is closed.
import { issueToken } from '../accounts/index.ts';
import { recordAction } from '../audit/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';

export async function countInvitations(db: Database) {
  const { count } = await db
    .selectFrom('one_time_tokens')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('purpose', '=', 'register')
    .where('expires_at', '>', Date.now())
    .executeTakeFirstOrThrow();
  return count;
}

export async function invite({ db, config }: Platform, admin: Viewer) {
  const token = await issueToken(db, 'register', null);
  await recordAction(db, admin, { kind: 'settings.change', detail: 'New invitation link' });
  return { token, url: `${config.siteUrl}/register?invitation=${token}` };
}

export const revokeInvitations = (db: Database, admin: Viewer) =>
  db.transaction().execute(async (trx) => {
    if ((await countInvitations(trx)) === 0) return;
    await trx.deleteFrom('one_time_tokens').where('purpose', '=', 'register').execute();
    await recordAction(trx, admin, { kind: 'settings.change', detail: 'Invitation links revoked' });
  });
