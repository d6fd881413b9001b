// The owner's side of an invitation.
import { expressionBuilder } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { notFound, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { recurringJob } from '../platform/jobs/job.ts';
import { hashToken, newToken } from '../platform/secrets.ts';
import { DAY_MS, isoTime } from '../platform/units.ts';
import { authorizeEdit, isPublic, requireProgramPermission } from '../programs/index.ts';
import type { Invitation, IssuedInvitation } from './schemas.ts';

const LIFETIME_MS = 7 * DAY_MS;
const MAX_OPEN = 50;

const eb = expressionBuilder<Tables, 'programs'>();

/** A program that awaits approval may gather its team; a suspended one may not. */
export const takesHosts = eb.or([isPublic, eb('programs.status', '=', 'pending')]);

const present = ({ id, note, created_at, expires_at }: Tables['invitations']): Invitation => ({
  id,
  note,
  created_at: isoTime(created_at),
  expires_at: isoTime(expires_at),
});

export async function listInvitations(db: Database, viewer: Viewer, programId: string) {
  await requireProgramPermission(db, viewer, programId, 'edit');
  const rows = await db
    .selectFrom('invitations')
    .selectAll()
    .where('program_id', '=', programId)
    .where('expires_at', '>', Date.now())
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .execute();
  return rows.map(present);
}

export const invite = ({ db, config }: Platform, viewer: Viewer, programId: string, note: string) =>
  db.transaction().execute(async (trx): Promise<IssuedInvitation> => {
    await authorizeEdit(trx, viewer, programId, 'Host invited');
    if ((await listInvitations(trx, viewer, programId)).length >= MAX_OPEN) {
      throw new Problem(409, `A program can have ${MAX_OPEN} open invitations. Revoke one first.`);
    }
    const program = trx.selectFrom('programs').select('id').where('id', '=', programId);
    if (!(await program.where(takesHosts).executeTakeFirst())) {
      throw new Problem(409, 'Nobody can join this program while it is suspended.');
    }

    const [token, now] = [newToken(), Date.now()];
    const row = {
      id: newId(),
      token_hash: hashToken(token),
      program_id: programId,
      inviter_id: viewer.id,
      note,
      created_at: now,
      expires_at: now + LIFETIME_MS,
    };
    await trx.insertInto('invitations').values(row).execute();
    return { ...present(row), token, url: `${config.siteUrl}/invitations/${token}` };
  });

export const revokeInvitation = (db: Database, viewer: Viewer, programId: string, id: string) =>
  db.transaction().execute(async (trx) => {
    await authorizeEdit(trx, viewer, programId, 'Invitation revoked');
    const revoked = await trx
      .deleteFrom('invitations')
      .where('program_id', '=', programId)
      .where('id', '=', id)
      .returning('id')
      .executeTakeFirst();
    if (!revoked) throw notFound('invitation');
  });

export const sweepInvitations = recurringJob('teams.sweep', DAY_MS, async ({ db }) => {
  await db.deleteFrom('invitations').where('expires_at', '<', Date.now()).execute();
});
