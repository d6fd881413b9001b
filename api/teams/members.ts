import { requireUser } from '../accounts/index.ts';
import { dropBlockedFollowers } from '../community/index.ts';
import { changeFeedDetails, loadFeedDetails } from '../feeds/index.ts';
import type { Database } from '../platform/database/index.ts';
import { invalid, notFound, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { authorizeEdit, requireProgramPermission, touchProgram } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import type { TeamMember } from './schemas.ts';

/** The owner first, then the hosts by handle. */
export async function listTeam(
  db: Database,
  viewer: Viewer,
  programId: string,
): Promise<TeamMember[]> {
  await requireProgramPermission(db, viewer, programId, 'publish');
  return db
    .selectFrom('program_members as member')
    .innerJoin('users', 'users.id', 'member.user_id')
    .select(['users.id', 'users.handle as user_id', 'users.name', 'member.role'])
    .where('member.program_id', '=', programId)
    .orderBy('member.role', 'desc')
    .orderBy('users.handle')
    .execute();
}

const findMember = (team: TeamMember[], idOrHandle: string) =>
  team.find(({ id, user_id }) => [id, user_id].includes(idOrHandle.toLowerCase()));

/** The owner removes any host, and a host only themselves. Their episodes stay. */
export const removeHost = (db: Database, viewer: Viewer, programId: string, idOrHandle: string) =>
  changeContent(db, async (trx) => {
    const team = await listTeam(trx, viewer, programId);
    const member = findMember(team, idOrHandle);
    if (member?.id !== viewer.id) await authorizeEdit(trx, viewer, programId, 'Host removed');
    if (!member) throw notFound('host');
    if (member.role === 'owner') throw new Problem(409, "A program's owner stays on its team.");

    for (const table of ['program_members', 'stream_keys'] as const) {
      await trx
        .deleteFrom(table)
        .where('program_id', '=', programId)
        .where('user_id', '=', member.id)
        .execute();
    }
  });

/** The former owner stays as a host. Whom they had invited is no longer theirs to admit. */
export const handOver = (db: Database, viewer: Viewer, programId: string, idOrHandle: string) =>
  changeContent(db, async (trx) => {
    await authorizeEdit(trx, viewer, programId, 'Handed over');
    const member = findMember(await listTeam(trx, viewer, programId), idOrHandle);
    if (!member) throw invalid('user_id', 'Only a host of this program can become its owner.');
    if (member.role === 'owner') throw new Problem(409, 'This member is the owner already.');
    if ((await requireUser(trx, member.id)).suspended) {
      throw new Problem(409, "This host's account is suspended, so they cannot own a program.");
    }

    const team = trx.updateTable('program_members').where('program_id', '=', programId);
    await team.set({ role: 'host' }).execute();
    await team.set({ role: 'owner' }).where('user_id', '=', member.id).execute();
    await trx.deleteFrom('invitations').where('program_id', '=', programId).execute();
    await dropBlockedFollowers(trx, programId);
    // The feed would now show the new owner's address, which only they may decide.
    const { publishes_email, owner_email } = await loadFeedDetails(trx, programId);
    if (publishes_email && !owner_email) {
      await changeFeedDetails(trx, programId, { publishes_email: false });
    }
    await touchProgram(trx, programId);
  });
