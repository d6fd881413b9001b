import type { Database } from '../platform/database/index.ts';
import { Reply } from '../platform/http/reply.ts';
import { isPublic } from '../programs/index.ts';

/** Whether guests may not see a program that has not been deleted. */
export const isHidden = async (db: Database, programId: string) =>
  !!(await db
    .selectFrom('programs')
    .select('programs.id')
    .where('programs.id', '=', programId)
    .where('programs.deleted_at', 'is', null)
    .where((eb) => eb.not(isPublic))
    .executeTakeFirst());

export const findRedirect = (db: Database, programId: string) =>
  db
    .selectFrom('feed_redirects')
    .select(['feed_url', 'created_at'])
    .where('program_id', '=', programId)
    .executeTakeFirst();

/** The answer of a feed that has moved away. A deleted program gives it; a suspended one does not. */
export async function redirectOf(db: Database, programId: string) {
  const redirect = await findRedirect(db, programId);
  if (!redirect || (await isHidden(db, programId))) return undefined;
  return new Reply(301, {
    location: redirect.feed_url,
    // Caches would keep a 301 for ever, but the owner may undo it.
    'cache-control': 'public, no-cache',
    'access-control-allow-origin': '*',
  });
}
