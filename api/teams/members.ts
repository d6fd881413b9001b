import type { Database } from '../platform/database/index.ts';
import { notFound, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { requireProgramPermission } from '../programs/index.ts';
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

/** The owner removes any host, and a host only themselves. Their episodes stay. */
export const removeHost = (db: Database, viewer: Viewer, programId: string, idOrHandle: string) =>
  changeContent(db, async (trx) => {
    const team = await listTeam(trx, viewer, programId);
    const member = team.find(({ id, user_id }) => [id, user_id].includes(idOrHandle.toLowerCase()));
    if (member?.id !== viewer.id) await requireProgramPermission(trx, viewer, programId, 'edit');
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
