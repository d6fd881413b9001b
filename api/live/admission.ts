import type { Database } from '../platform/database/index.ts';
import { isPublic, permissionsOf } from '../programs/index.ts';
import { Refusal } from './refusals.ts';

/** Who is sending audio for which program. */
export interface Host {
  programId: string;
  userId: string;
  /** The key that an encoder came with; the browser studio has none. */
  keyHash?: string;
}

/** The one rule for going on air, and for staying there. Gives the program's title, or refuses. */
export async function admit(db: Database, { programId, userId, keyHash }: Host) {
  const mine = { program_id: programId, user_id: userId };
  const found = await db
    .selectFrom(['programs', 'users'])
    .select((eb) => [
      'programs.title',
      'users.role',
      'users.suspended',
      'users.email_verified',
      eb.case().when(isPublic).then(eb.lit(1)).else(eb.lit(0)).end().as('is_public'),
      eb
        .selectFrom('program_members')
        .select('program_members.role')
        .where((row) => row.and(mine))
        .as('team_role'),
      eb
        .selectFrom('stream_keys')
        .select('key_hash')
        .where((row) => row.and(mine))
        .as('key_hash'),
      eb
        .selectFrom('stopped_hosts')
        .select('lifted_by')
        .where((row) => row.and(mine))
        .as('stopped'),
    ])
    .where('programs.id', '=', programId)
    .where('users.id', '=', userId)
    .executeTakeFirst();

  if (!found || (keyHash && keyHash !== found.key_hash)) throw new Refusal('wrong-key', programId);
  if (!found.is_public) throw new Refusal('suspended', programId);
  if (found.suspended || !found.email_verified || !permissionsOf(found, found.team_role).publish) {
    throw new Refusal('not-on-team', programId);
  }
  if (found.stopped) throw new Refusal('stopped', programId);
  return { programTitle: found.title };
}
