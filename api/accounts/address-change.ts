// The account keeps its address until the link that is mailed to the new one has been used.
import type { Database } from '../platform/database/index.ts';
import { invalid } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import { hashToken, newToken } from '../platform/secrets.ts';
import { DAY_MS, isoTime } from '../platform/units.ts';
import { changeContent, sendMail } from '../site/index.ts';
import { LIMITS } from './limits.ts';
import { sendNotice } from './notices.ts';
import { requireOwnPassword, requireSamePassword } from './own-password.ts';
import type { AddressChange } from './schemas.ts';
import { revokeTokens } from './tokens.ts';
import { ADDRESS_TAKEN, findUserByEmail, touchOwnedPrograms } from './users.ts';

export const sendAddressLink: Job<{ changeId: string }> = {
  kind: 'accounts.send-address-link',
  async run(platform, { changeId }) {
    const { db, config } = platform;
    const token = newToken();
    const change = await db
      .updateTable('address_changes')
      .set({ token_hash: hashToken(token) })
      .where('id', '=', changeId)
      .returning('email')
      .executeTakeFirst();
    if (!change) return;

    const link = `${config.siteUrl}/confirm-address?token=${token}`;
    await sendMail(platform, (siteName) => ({
      to: change.email,
      subject: 'Confirm your new address',
      link,
      paragraphs: [
        `Open this link to use this address for your account on ${siteName}:`,
        link,
        'It works once, for 24 hours. If you did not ask for it, ignore this message.',
      ],
    }));
  },
};

const openChanges = (db: Database) =>
  db.selectFrom('address_changes as change').where('change.expires_at', '>', Date.now());

export async function findAddressChange(db: Database, userId: string): Promise<AddressChange> {
  const change = await openChanges(db)
    .select(['email', 'expires_at'])
    .where('user_id', '=', userId)
    .executeTakeFirst();
  return { pending: change ? { ...change, expires_at: isoTime(change.expires_at) } : null };
}

export async function cancelAddressChange(db: Database, userId: string) {
  await db.deleteFrom('address_changes').where('user_id', '=', userId).execute();
}

export async function requestAddressChange(
  platform: Platform,
  viewer: Viewer,
  { email, password }: { email: string; password: string },
  clientAddress: string,
) {
  const { db } = platform;
  const checked = await requireOwnPassword(platform, viewer, password);
  if (email === checked.email) throw invalid('email', 'This is your address already');
  await spendAttempt(platform, LIMITS.mailByAddress, clientAddress);
  await spendAttempt(platform, LIMITS.addressMailByAccount, viewer.id);
  if (await findUserByEmail(db, email)) throw invalid('email', ADDRESS_TAKEN);

  await db.transaction().execute(async (trx) => {
    const user = await requireSamePassword(trx, checked);
    const change = { id: newId(), user_id: user.id, email, expires_at: Date.now() + DAY_MS };
    await cancelAddressChange(trx, user.id);
    await trx.insertInto('address_changes').values(change).execute();
    await enqueue(trx, sendAddressLink, { changeId: change.id });
    await enqueue(trx, sendNotice, { to: user.email, notice: 'address-requested' });
  });
  return findAddressChange(db, viewer.id);
}

const deadLink = () =>
  invalid('token', 'This link has expired, was cancelled or was already used.');

/** The change that the token would make, if it can still be made. */
export async function requireMailedChange(db: Database, token: string) {
  const change = await openChanges(db)
    .innerJoin('users', 'users.id', 'change.user_id')
    .select(['change.id', 'change.user_id', 'change.email'])
    .select(['users.handle', 'users.email as old_email'])
    .where('change.token_hash', '=', hashToken(token))
    .where('users.suspended', '=', 0)
    .executeTakeFirst();
  if (!change) throw deadLink();
  if (await findUserByEmail(db, change.email)) {
    throw invalid('token', 'Another account has taken this address in the meantime.', 409);
  }
  return change;
}

export const confirmAddressChange = (db: Database, token: string) =>
  changeContent(db, async (trx) => {
    const { id, user_id, email, old_email, handle } = await requireMailedChange(trx, token);
    await trx
      .updateTable('users')
      .set({ email, email_verified: 1 })
      .where('id', '=', user_id)
      .execute();
    // Cancelling does not queue behind `changeContent`, so the row may have gone since.
    const used = trx.deleteFrom('address_changes').where('id', '=', id).returning('id');
    if (!(await used.executeTakeFirst())) throw deadLink();

    await touchOwnedPrograms(trx, user_id);
    await revokeTokens(trx, 'reset-password', user_id);
    await revokeTokens(trx, 'verify-email', user_id);
    await enqueue(trx, sendNotice, { to: old_email, notice: 'address-changed' });
    return { handle };
  });
