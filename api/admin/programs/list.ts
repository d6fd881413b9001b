import { z } from '@hono/zod-openapi';
import { expressionBuilder } from 'kysely';
import type { Tables } from '../../platform/database/schema.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { byNumber, byText, lowered, tablePage, tableQuery } from '../../platform/http/table.ts';
import type { Platform } from '../../platform/index.ts';
import { programSchema, programStatusSchema, visibleProgramsById } from '../../programs/index.ts';

export const managedProgramSchema = programSchema
  .extend({ is_owner_suspended: z.boolean().describe('If so it is hidden, whatever its status.') })
  .openapi('ManagedProgram');

export type ManagedProgram = z.infer<typeof managedProgramSchema>;

export const programsQuery = tableQuery(['created_at', 'title', 'follower_count']).extend({
  status: programStatusSchema.optional(),
  kind: programSchema.shape.kind.optional(),
});

const TABLE = {
  id: 'programs.id',
  sorts: {
    created_at: byNumber('programs.created_at'),
    title: byText('programs.title'),
    follower_count: byNumber('programs.follower_count'),
  },
  searched: [
    'programs.title',
    'programs.genre',
    lowered('owner.lower_name'),
    lowered('owner.handle'),
  ],
};

export async function listPrograms(
  platform: Platform,
  admin: Viewer,
  { status, kind, ...query }: z.output<typeof programsQuery>,
) {
  const { db } = platform;
  const withOwners = db
    .selectFrom('programs')
    .leftJoin('program_members as team', (join) =>
      join.onRef('team.program_id', '=', 'programs.id').on('team.role', '=', 'owner'),
    )
    .leftJoin('users as owner', 'owner.id', 'team.user_id');
  const isChosen = expressionBuilder<Tables, 'programs'>().and({ status, kind });
  const matching = query.q ? withOwners.where(isChosen) : db.selectFrom('programs').where(isChosen);
  const shown = withOwners.select(['programs.id', 'owner.suspended']);

  const page = await tablePage(db, { matching, shown }, TABLE, query);
  const programs = await visibleProgramsById(
    platform,
    admin,
    page.data.map(({ id }) => id),
  );
  const data = page.data.flatMap(({ id, suspended }): ManagedProgram[] => {
    const program = programs.get(id);
    return program ? [{ ...program, is_owner_suspended: suspended === 1 }] : [];
  });
  return { ...page, data };
}
