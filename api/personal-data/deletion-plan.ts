import { z } from '@hono/zod-openapi';
import { isLastAdmin, type UserRow } from '../accounts/index.ts';
import type { Database } from '../platform/database/index.ts';

const programSchema = z.object({ id: z.string(), title: z.string(), episode_count: z.int() });

export const deletionPlanSchema = z
  .object({
    is_last_admin: z.boolean().describe('If so, the account cannot be deleted.'),
    shared_programs: z.array(programSchema).describe('They have hosts: hand them over first.'),
    programs: z.array(programSchema).describe('They go, with all their episodes, drafts too.'),
    post_count: z.int(),
    comment_count: z.int(),
  })
  .openapi('DeletionPlan');

export type DeletionPlan = z.infer<typeof deletionPlanSchema>;

export async function ownedPrograms(db: Database, userId: string) {
  const rows = await db
    .selectFrom('programs')
    .innerJoin('program_members as owner', 'owner.program_id', 'programs.id')
    .select(['programs.id', 'programs.title'])
    .select((eb) =>
      (['episodes', 'program_members'] as const).map((table) =>
        eb
          .selectFrom(table)
          .select(eb.fn.countAll<number>().as('count'))
          .whereRef('program_id', '=', 'programs.id')
          .as(table),
      ),
    )
    .where('owner.user_id', '=', userId)
    .where('owner.role', '=', 'owner')
    .orderBy('programs.created_at')
    .execute();
  const present = ({ id, title, episodes }: (typeof rows)[number]) => ({
    id,
    title,
    episode_count: episodes ?? 0,
  });
  return {
    programs: rows.filter((row) => row.program_members === 1).map(present),
    shared_programs: rows.filter((row) => row.program_members !== 1).map(present),
  };
}

async function countWritten(db: Database, table: 'posts' | 'comments', userId: string) {
  const { count } = await db
    .selectFrom(table)
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('author_id', '=', userId)
    .executeTakeFirstOrThrow();
  return count;
}

export const planDeletion = async (db: Database, user: UserRow): Promise<DeletionPlan> => ({
  is_last_admin: await isLastAdmin(db, user),
  ...(await ownedPrograms(db, user.id)),
  post_count: await countWritten(db, 'posts', user.id),
  comment_count: await countWritten(db, 'comments', user.id),
});
