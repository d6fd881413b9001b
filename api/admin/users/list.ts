import { z } from '@hono/zod-openapi';
import { accountSchema, presentAccount } from '../../accounts/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { byNumber, byText, lowered, tablePage, tableQuery } from '../../platform/http/table.ts';
import { countMembers } from './count.ts';

export const managedUserSchema = accountSchema
  .extend({
    suspension_reason: z.string().nullable(),
    program_count: z.int().describe('The programs that they own.'),
  })
  .openapi('ManagedUser');

export type ManagedUser = z.infer<typeof managedUserSchema>;

export const usersQuery = tableQuery(['created_at', 'name', 'email']).extend({
  role: accountSchema.shape.role.optional(),
  status: z.enum(['active', 'unverified', 'suspended']).optional(),
});

const STATUSES = {
  active: { suspended: 0, email_verified: 1 },
  unverified: { suspended: 0, email_verified: 0 },
  suspended: { suspended: 1 },
} as const;

const TABLE = {
  id: 'users.id',
  sorts: {
    created_at: byNumber('created_at'),
    name: byText(lowered('lower_name')),
    email: byText(lowered('email')),
  },
  searched: ['lower_name', 'handle', 'email'].map(lowered),
};

export async function listUsers(
  db: Database,
  { role, status, ...query }: z.output<typeof usersQuery>,
) {
  const filter = { role, ...(status && STATUSES[status]) };
  const matching = db.selectFrom('users').where((eb) => eb.and(filter));
  const total = countMembers(db).where((eb) => eb.and(filter));
  const shown = db
    .selectFrom('users')
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom('program_members as team')
        .select(eb.fn.countAll<number>().as('count'))
        .whereRef('team.user_id', '=', 'users.id')
        .where('team.role', '=', 'owner')
        .as('program_count'),
    );

  // Handles are shown with an @, so that is how they are pasted.
  const q = query.q?.replace(/(^|\s)@/g, '$1');
  const page = await tablePage(db, { matching, shown, total }, TABLE, { ...query, q });
  const data = page.data.map((row): ManagedUser => ({
    ...presentAccount(row),
    suspension_reason: row.suspension_reason,
    program_count: row.program_count ?? 0,
  }));
  return { ...page, data };
}
