// For the operator at the server's command line, who needs no login to make or restore an admin.
import { recordAction } from '../audit/index.ts';
import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import { forgetAttempts } from '../platform/rate-limits.ts';
import { newToken } from '../platform/secrets.ts';
import { changeContent } from '../site/index.ts';
import { cancelAddressChange } from './address-change.ts';
import { LIMITS } from './limits.ts';
import { hashPassword } from './passwords.ts';
import { insertUser } from './registration.ts';
import type { UserRow } from './schemas.ts';
import { endAllSessions } from './sessions.ts';
import { issueLink, revokeTokens } from './tokens.ts';
import { findUserByEmail, freeAdminHandle } from './users.ts';

export interface AdminRequest {
  email: string;
  /** Without one, no password works until the admin has chosen one at the link. */
  password?: string;
}

export interface AdminGrant {
  handle: string;
  link?: string;
}

async function grant(
  { db, config }: Platform,
  kind: 'user.create-on-server' | 'user.recover-on-server',
  password: string | undefined,
  write: (trx: Database, passwordHash: string) => Promise<UserRow>,
): Promise<AdminGrant> {
  const passwordHash = await hashPassword(password ?? newToken());
  return changeContent(db, async (trx) => {
    const { id, handle } = await write(trx, passwordHash);
    await recordAction(trx, { id: null }, { kind, memberId: id });
    if (password) return { handle };
    return { handle, link: config.siteUrl + (await issueLink(trx, 'reset-password', id)).path };
  });
}

export const createAdmin = (
  platform: Platform,
  { email, password, handle, name }: AdminRequest & { handle?: string; name: string },
) =>
  grant(platform, 'user.create-on-server', password, async (trx, passwordHash) => {
    if (await findUserByEmail(trx, email)) {
      const remedy = `"skywave admin recover ${email}" makes it an admin.`;
      throw new Problem(409, `${email} already has an account. ${remedy}`);
    }
    const user_id = handle ?? (await freeAdminHandle(trx));
    return insertUser(trx, { user_id, name, email, passwordHash, role: 'admin' });
  });

async function noAccount(db: Database, email: string) {
  const admins = await db
    .selectFrom('users')
    .select('email')
    .where('role', '=', 'admin')
    .orderBy('email')
    .execute();
  const known =
    admins.length > 0 ? ` The admins are ${admins.map((a) => a.email).join(', ')}.` : '';
  const remedy = '"skywave admin create" makes a new one.';
  return new Problem(404, `No account has the address ${email}.${known} ${remedy}`);
}

/** Whoever had the account before, by password, login or link, has it no longer. */
export async function recoverAdmin(platform: Platform, { email, password }: AdminRequest) {
  const granted = await grant(platform, 'user.recover-on-server', password, async (trx, hash) => {
    const user = await trx
      .updateTable('users')
      .set({ role: 'admin', email_verified: 1, suspended: 0, suspension_reason: null })
      .set({ password_hash: hash })
      .where('email', '=', email)
      .returningAll()
      .executeTakeFirst();
    if (!user) throw await noAccount(trx, email);
    await endAllSessions(trx, user.id);
    await cancelAddressChange(trx, user.id);
    await revokeTokens(trx, 'reset-password', user.id);
    return user;
  });
  await forgetAttempts(platform, LIMITS.loginByAccount, email);
  return granted;
}
