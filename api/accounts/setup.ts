import { StartError } from '../platform/config.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import { changeContent, hasAdmin, setUpSite } from '../site/index.ts';
import { hashPassword } from './passwords.ts';
import { insertUser } from './registration.ts';
import type { Login, Registration } from './schemas.ts';
import { startSession } from './sessions.ts';
import { issueToken, redeemToken } from './tokens.ts';
import { findUserByEmail, freeAdminHandle } from './users.ts';

/** On a site with no admin, makes the one from the settings, or else gives a set-up link. */
export async function prepareFirstAdmin({ db, config }: Platform): Promise<string | undefined> {
  if (await hasAdmin(db)) return undefined;
  if (!config.admin) return `${config.siteUrl}/setup?token=${await issueToken(db, 'setup', null)}`;

  const { email, password } = config.admin;
  const passwordHash = await hashPassword(password);
  await changeContent(db, async (trx) => {
    if (await hasAdmin(trx)) return;
    // Promoting that account would hand the site to whoever registered the address first.
    if (await findUserByEmail(trx, email)) {
      throw new StartError('ADMIN_EMAIL already belongs to a member. Choose another address.');
    }
    const handle = await freeAdminHandle(trx);
    await insertUser(trx, { user_id: handle, name: 'Admin', email, passwordHash, role: 'admin' });
  });
  return undefined;
}

export async function completeSetup(
  { db }: Platform,
  setup: Registration & { token: string; site_name: string; programs_need_approval: boolean },
): Promise<Login> {
  const passwordHash = await hashPassword(setup.password);
  return changeContent(db, async (trx) => {
    if (await hasAdmin(trx))
      throw new Problem(409, 'This site is already set up. Sign in instead.');
    await redeemToken(trx, 'setup', setup.token);
    await trx.deleteFrom('one_time_tokens').where('purpose', '=', 'setup').execute();
    await setUpSite(trx, setup.site_name, setup.programs_need_approval);
    return startSession(trx, await insertUser(trx, { ...setup, passwordHash, role: 'admin' }));
  });
}
