import { randomInt } from 'node:crypto';
import type { Database } from '../platform/database/index.ts';
import { invalid, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import { keyedHash, seal, unseal } from '../platform/secrets.ts';
import { changeContent, sendMail } from '../site/index.ts';
import { LIMITS } from './limits.ts';
import type { UserRow } from './schemas.ts';
import { issueToken, LINK_PATHS, redeemToken, revokeTokens } from './tokens.ts';
import { findUser } from './users.ts';

export const CODE_LENGTH = 6;
const MAX_CODE_ATTEMPTS = 5;

const hashCode = (secret: string, userId: string, code: string) =>
  keyedHash(secret, `${userId} ${code}`);

/** The job makes the token itself, so that the queue never holds one in the clear. */
export const sendVerification: Job<{ userId: string; sealedNext?: string }> = {
  kind: 'accounts.send-verification',
  async run(platform, { userId, sealedNext }) {
    const { db, config, secret } = platform;
    const user = await findUser(db, userId);
    if (!user || user.email_verified) return;

    const code = String(randomInt(10 ** CODE_LENGTH)).padStart(CODE_LENGTH, '0');
    const token = await issueToken(db, 'verify-email', userId, hashCode(secret, userId, code));
    const next = sealedNext && unseal(secret, sealedNext);
    const onward = next ? `&next=${encodeURIComponent(next)}` : '';
    const link = config.siteUrl + LINK_PATHS['verify-email'] + token + onward;
    // No words that the stranger typed go in: the address may well be someone else's.
    await sendMail(platform, (siteName) => ({
      to: user.email,
      subject: `Confirm your address: code ${code}`,
      link,
      paragraphs: [
        `Welcome to ${siteName}. Open this link to confirm your address:`,
        link,
        `Or enter this code on the site: ${code}`,
        'Both work for 24 hours. If you did not sign up, ignore this message.',
      ],
    }));
  },
};

/** `next` is sealed, since it may be an invitation's link. */
export const queueVerification = (db: Database, secret: string, userId: string, next?: string) =>
  enqueue(db, sendVerification, { userId, sealedNext: next && seal(secret, next) });

export async function resendVerification(platform: Platform, viewer: Viewer, next?: string) {
  if (viewer.verified) throw new Problem(409, 'Your address is already confirmed.');
  await spendAttempt(platform, LIMITS.verifyMailByAccount, viewer.id);
  await queueVerification(platform.db, platform.secret, viewer.id, next);
}

async function markVerified(trx: Database, userId: string | null): Promise<UserRow> {
  const user = await trx
    .updateTable('users')
    .set({ email_verified: 1 })
    .where('id', '=', userId)
    .returningAll()
    .executeTakeFirstOrThrow();
  await revokeTokens(trx, 'verify-email', user.id);
  return user;
}

export const verifyByLink = ({ db }: Platform, token: string) =>
  changeContent(db, async (trx) =>
    markVerified(trx, await redeemToken(trx, 'verify-email', token)),
  );

export async function verifyByCode({ db, secret }: Platform, viewer: Viewer, code: string) {
  // Counted before the comparison, so that parallel guesses cannot outrun the limit.
  const pending = await db
    .updateTable('one_time_tokens')
    .set((eb) => ({ code_attempts: eb('code_attempts', '+', 1) }))
    .where('purpose', '=', 'verify-email')
    .where('user_id', '=', viewer.id)
    .where('expires_at', '>', Date.now())
    .where('code_attempts', '<', MAX_CODE_ATTEMPTS)
    .returning('code_hash')
    .executeTakeFirst();
  if (!pending) {
    throw invalid('code', 'The code has expired, or was tried too often. Ask for a new one.');
  }
  if (pending.code_hash !== hashCode(secret, viewer.id, code)) {
    throw invalid('code', 'This code is wrong. Check the newest message.');
  }
  return changeContent(db, (trx) => markVerified(trx, viewer.id));
}
