// Who may register while registration is closed: whoever holds a link.
import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import { hashToken } from '../platform/secrets.ts';
import { loadSite } from '../site/index.ts';
import { isTokenValid, redeemToken } from './tokens.ts';

/** A team's link lets one person in, and still works for joining the team afterwards. */
const findTeamInvitation = (db: Database, token: string) =>
  db
    .selectFrom('invitations')
    .innerJoin('programs', 'programs.id', 'invitations.program_id')
    .innerJoin('users as inviter', 'inviter.id', 'invitations.inviter_id')
    .select('invitations.id')
    .where('token_hash', '=', hashToken(token))
    .where('expires_at', '>', Date.now())
    .where('has_admitted', '=', 0)
    .where('inviter.suspended', '=', 0)
    .where('programs.status', '!=', 'suspended')
    .executeTakeFirst();

export const isInvited = async (db: Database, token: string) =>
  (await isTokenValid(db, 'register', token)) ||
  (await findTeamInvitation(db, token)) !== undefined;

/** Uses the invitation up. Call it in the transaction that adds the member. */
export async function admit(trx: Database, token: string | undefined) {
  if (token && (await isTokenValid(trx, 'register', token))) {
    await redeemToken(trx, 'register', token);
    return;
  }
  if ((await loadSite(trx)).registration_open) return;
  if (!token) throw new Problem(403, 'Registration is closed. Ask the admin for an invitation.');
  const invitation = await findTeamInvitation(trx, token);
  if (!invitation) {
    throw new Problem(403, 'This invitation has expired or was already used. Ask for a new one.');
  }
  await trx
    .updateTable('invitations')
    .set({ has_admitted: 1 })
    .where('id', '=', invitation.id)
    .execute();
}
