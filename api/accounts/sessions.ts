import type { Database } from '../platform/database/index.ts';
import { SESSION_LIFETIME_MS } from '../platform/http/credentials.ts';
import { invalid, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { networkOf } from '../platform/network.ts';
import { forgetAttempts, spendAttempt } from '../platform/rate-limits.ts';
import { hashToken, newToken } from '../platform/secrets.ts';
import { LIMITS } from './limits.ts';
import { passwordMatches } from './passwords.ts';
import { presentAccount, type Login, type UserRow } from './schemas.ts';
import { findUserByEmail, lockIfSamePassword } from './users.ts';

export async function authenticate({ db }: Platform, token: string): Promise<Viewer | null> {
  const sessionHash = hashToken(token);
  const user = await db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.user_id')
    .select(['users.id', 'users.role', 'users.email_verified'])
    .where('sessions.token_hash', '=', sessionHash)
    .where('sessions.expires_at', '>', Date.now())
    .where('users.suspended', '=', 0)
    .executeTakeFirst();
  if (!user) return null;
  return { id: user.id, role: user.role, verified: user.email_verified === 1, sessionHash };
}

export async function startSession(db: Database, user: UserRow): Promise<Login> {
  const token = newToken();
  const now = Date.now();
  await db
    .insertInto('sessions')
    .values({
      token_hash: hashToken(token),
      user_id: user.id,
      created_at: now,
      expires_at: now + SESSION_LIFETIME_MS,
    })
    .execute();
  return { token, user: presentAccount(user) };
}

const wrongPassword = () => invalid('password', 'The e-mail address or password is wrong.', 401);

function suspended({ suspension_reason: reason }: UserRow) {
  const advice = reason ? `The reason: ${reason}` : "Ask the site's admin.";
  return new Problem(403, `This account is suspended. ${advice}`);
}

export async function logIn(
  platform: Platform,
  { email, password }: { email: string; password: string },
  clientAddress: string,
): Promise<Login> {
  const pair = `${networkOf(clientAddress)} ${email}`;
  await spendAttempt(platform, LIMITS.loginByAddress, clientAddress);
  await spendAttempt(platform, LIMITS.loginByAddressAndAccount, pair);
  await spendAttempt(platform, LIMITS.loginByAccount, email);

  const checked = await findUserByEmail(platform.db, email);
  if (!(await passwordMatches(checked?.password_hash, password)) || !checked) throw wrongPassword();
  if (checked.suspended) throw suspended(checked);
  await forgetAttempts(platform, LIMITS.loginByAddressAndAccount, pair);

  return platform.db.transaction().execute(async (trx) => {
    const user = await lockIfSamePassword(trx, checked);
    if (!user) throw wrongPassword();
    return startSession(trx, user);
  });
}

export async function logOut(db: Database, { sessionHash }: Viewer) {
  await db.deleteFrom('sessions').where('token_hash', '=', sessionHash).execute();
}

export async function endAllSessions(db: Database, userId: string) {
  await db.deleteFrom('sessions').where('user_id', '=', userId).execute();
}

export async function endOtherSessions(db: Database, { id, sessionHash }: Viewer) {
  await db
    .deleteFrom('sessions')
    .where('user_id', '=', id)
    .where('token_hash', '!=', sessionHash)
    .execute();
}

/** Stream keys stay unless asked for, since losing one takes a running station off the air. */
export const logOutEverywhere = (
  db: Database,
  { id }: Viewer,
  { revoke_stream_keys }: { revoke_stream_keys: boolean },
) =>
  db.transaction().execute(async (trx) => {
    await endAllSessions(trx, id);
    if (revoke_stream_keys) await trx.deleteFrom('stream_keys').where('user_id', '=', id).execute();
  });
