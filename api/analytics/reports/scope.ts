import type { Expression } from 'kysely';
import type { Database } from '../../platform/database/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { requireProgramPermission } from '../../programs/index.ts';

/** The programs that a report covers, as the right side of an `in`. */
export type Programs = Expression<string>;

/** One program, for its team and the admins, or else all that the viewer is on the team of. */
export async function requirePrograms(db: Database, viewer: Viewer, programId?: string) {
  if (programId !== undefined) await requireProgramPermission(db, viewer, programId, 'publish');
  const ids =
    programId === undefined
      ? db.selectFrom('program_members').select('program_id as id').where('user_id', '=', viewer.id)
      : db.selectFrom('programs').select('id').where('id', '=', programId);
  // Wrapped, because a query refuses to be awaited.
  return { programs: ids.$asScalar() as Programs };
}
