import type { Platform } from '../platform/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import { changeContent, sendMail } from '../site/index.ts';
import { cancelAddressChange } from './address-change.ts';
import { LIMITS } from './limits.ts';
import { hashPassword } from './passwords.ts';
import { endAllSessions } from './sessions.ts';
import { issueToken, LINK_PATHS, redeemToken } from './tokens.ts';
import { findUserByEmail } from './users.ts';

export const sendPasswordReset: Job<{ email: string }> = {
  kind: 'accounts.send-password-reset',
  async run(platform, { email }) {
    const { db, config } = platform;
    const user = await findUserByEmail(db, email);
    if (!user || user.suspended) return;

    const token = await issueToken(db, 'reset-password', user.id);
    const link = config.siteUrl + LINK_PATHS['reset-password'] + token;
    await sendMail(platform, (siteName) => ({
      to: user.email,
      subject: 'Reset your password',
      link,
      paragraphs: [
        `Open this link to choose a new password for ${siteName}:`,
        link,
        'It works once, for an hour. If you did not ask for it, ignore this message.',
      ],
    }));
  },
};

/** Only the job looks the address up, so neither the answer nor its timing tells who is a member. */
export async function requestPasswordReset(
  platform: Platform,
  email: string,
  clientAddress: string,
) {
  await spendAttempt(platform, LIMITS.mailByAddress, clientAddress);
  await spendAttempt(platform, LIMITS.resetMailByAccount, email);
  await enqueue(platform.db, sendPasswordReset, { email });
}

export async function resetPassword({ db }: Platform, token: string, password: string) {
  const passwordHash = await hashPassword(password);
  await changeContent(db, async (trx) => {
    const user = await trx
      .updateTable('users')
      // The link came to their mailbox, which confirms the address too.
      .set({ password_hash: passwordHash, email_verified: 1 })
      .where('id', '=', await redeemToken(trx, 'reset-password', token))
      .returning('id')
      .executeTakeFirstOrThrow();
    await endAllSessions(trx, user.id);
    await cancelAddressChange(trx, user.id);
  });
}
