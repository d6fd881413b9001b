import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { cancelAddressChange } from './address-change.ts';
import { sendNotice } from './notices.ts';
import { requireOwnPassword, requireSamePassword } from './own-password.ts';
import { hashPassword } from './passwords.ts';
import { endOtherSessions } from './sessions.ts';
import { revokeTokens } from './tokens.ts';

/** Also closes every other way into the account that the old password may have opened. */
export async function changePassword(
  platform: Platform,
  viewer: Viewer,
  { current_password, new_password }: { current_password: string; new_password: string },
) {
  const checked = await requireOwnPassword(platform, viewer, current_password, 'current_password');
  const password_hash = await hashPassword(new_password);
  await platform.db.transaction().execute(async (trx) => {
    const { id, email } = await requireSamePassword(trx, checked);
    await trx.updateTable('users').set({ password_hash }).where('id', '=', id).execute();
    await endOtherSessions(trx, viewer);
    await revokeTokens(trx, 'reset-password', id);
    await cancelAddressChange(trx, id);
    await enqueue(trx, sendNotice, { to: email, notice: 'password-changed' });
  });
}
