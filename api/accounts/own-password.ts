// What is too grave for a login alone, which someone else may have found open, asks for the password.
import type { Database } from '../platform/database/index.ts';
import { invalid, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { forgetAttempts, spendAttempt } from '../platform/rate-limits.ts';
import { LIMITS } from './limits.ts';
import { passwordMatches } from './passwords.ts';
import type { UserRow } from './schemas.ts';
import { lockIfSamePassword, requireUser } from './users.ts';

/** A wrong one is a 422, since clients take a 401 for the end of their login. */
export async function requireOwnPassword(
  platform: Platform,
  viewer: Viewer,
  password: string,
  field = 'password',
): Promise<UserRow> {
  await spendAttempt(platform, LIMITS.passwordByAccount, viewer.id);
  const user = await requireUser(platform.db, viewer.id);
  if (!(await passwordMatches(user.password_hash, password))) {
    throw invalid(field, 'This is not your password.');
  }
  await forgetAttempts(platform, LIMITS.passwordByAccount, viewer.id);
  return user;
}

/** Call it first in the transaction that acts on `requireOwnPassword`'s word. */
export async function requireSamePassword(trx: Database, checked: UserRow): Promise<UserRow> {
  const user = await lockIfSamePassword(trx, checked);
  if (!user) throw new Problem(409, 'Your password has just been changed. Use the new one.');
  return user;
}
