import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { invalid } from '../platform/http/problem.ts';
import { recurringJob } from '../platform/jobs/job.ts';
import { hashToken, newToken } from '../platform/secrets.ts';
import { DAY_MS, HOUR_MS } from '../platform/units.ts';

export type Purpose = Tables['one_time_tokens']['purpose'];

const PURPOSES: Record<Purpose, { lifetimeMs: number; remedy: string }> = {
  setup: { lifetimeMs: DAY_MS, remedy: 'Start Skywave again to get a new one.' },
  register: { lifetimeMs: 7 * DAY_MS, remedy: 'Ask for a new one.' },
  'verify-email': { lifetimeMs: DAY_MS, remedy: 'Sign in to ask for a new one.' },
  'reset-password': { lifetimeMs: HOUR_MS, remedy: 'Ask for a new one.' },
};

async function storeToken(
  trx: Database,
  purpose: Purpose,
  userId: string | null,
  codeHash?: string,
) {
  const token = newToken();
  const expiresAt = Date.now() + PURPOSES[purpose].lifetimeMs;
  if (userId) await revokeTokens(trx, purpose, userId);
  await trx
    .insertInto('one_time_tokens')
    .values({
      token_hash: hashToken(token),
      purpose,
      user_id: userId,
      code_hash: codeHash,
      expires_at: expiresAt,
    })
    .execute();
  return { token, expiresAt };
}

/** Makes a single-use token. It replaces the member's earlier one for the same purpose. */
export const issueToken = (
  db: Database,
  purpose: Purpose,
  userId: string | null,
  codeHash?: string,
) =>
  db.transaction().execute(async (trx) => (await storeToken(trx, purpose, userId, codeHash)).token);

export const LINK_PATHS = {
  'verify-email': '/verify-email?token=',
  'reset-password': '/reset-password/',
};

/** The same inside a transaction, as the path of the page that takes the token. */
export async function issueLink(trx: Database, purpose: keyof typeof LINK_PATHS, userId: string) {
  const { token, expiresAt } = await storeToken(trx, purpose, userId);
  return { path: LINK_PATHS[purpose] + token, expiresAt };
}

export async function revokeTokens(db: Database, purpose: Purpose, userId: string) {
  await db
    .deleteFrom('one_time_tokens')
    .where('purpose', '=', purpose)
    .where('user_id', '=', userId)
    .execute();
}

export async function isTokenValid(db: Database, purpose: Purpose, token: string) {
  const found = await db
    .selectFrom('one_time_tokens')
    .select('purpose')
    .where((eb) => eb.and({ purpose, token_hash: hashToken(token) }))
    .where('expires_at', '>', Date.now())
    .executeTakeFirst();
  return found !== undefined;
}

const deadLink = (purpose: Purpose) =>
  invalid('token', `This link has expired or was already used. ${PURPOSES[purpose].remedy}`);

/** Uses the token up, and gives the id of the member that it was for. */
export async function redeemToken(db: Database, purpose: Purpose, token: string) {
  const own = { purpose, token_hash: hashToken(token) };
  // Locks the member before the token, as a change of password does, or the two would deadlock.
  await db
    .updateTable('users')
    .set((eb) => ({ name: eb.ref('name') }))
    .where(
      'id',
      'in',
      db
        .selectFrom('one_time_tokens')
        .select('user_id')
        .where((eb) => eb.and(own)),
    )
    .execute();
  const redeemed = await db
    .deleteFrom('one_time_tokens')
    .where((eb) => eb.and(own))
    .where('expires_at', '>', Date.now())
    .returning('user_id')
    .executeTakeFirst();
  if (!redeemed) throw deadLink(purpose);
  return redeemed.user_id;
}

export const sweepExpired = recurringJob('accounts.sweep', HOUR_MS, async ({ db }) => {
  for (const table of ['one_time_tokens', 'sessions', 'address_changes'] as const) {
    await db.deleteFrom(table).where('expires_at', '<', Date.now()).execute();
  }
});
