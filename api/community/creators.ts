import type { Database } from '../platform/database/index.ts';

/** Whose a program or episode is: the program's owner, and the episode's author while on its team. */
export async function creatorsOf(
  db: Database,
  { program_id, author_id }: { program_id: string; author_id?: string | null },
): Promise<string[]> {
  const members = await db
    .selectFrom('program_members')
    .select('user_id')
    .where('program_id', '=', program_id)
    .where((eb) => eb('role', '=', 'owner').or('user_id', '=', author_id ?? ''))
    .execute();
  return members.map(({ user_id }) => user_id);
}
