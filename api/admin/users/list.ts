import { z } from '@hono/zod-openapi';
import { accountSchema, presentAccount } from '../../accounts/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { byNumber, byText, tablePage, tableQuery } from '../../platform/http/table.ts';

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
  sorts: { created_at: byNumber('created_at'), name: byText('name'), email: byText('email') },
  searched: ['name', 'handle', 'email'],
};

export async function listUsers(
  db: Database,
  { role, status, ...query }: z.output<typeof usersQuery>,
) {
  const users = db
    .selectFrom('users')
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom('program_members as team')
        .select(eb.fn.countAll<number>().as('count'))
        .whereRef('team.user_id', '=', 'users.id')
        .where('team.role', '=', 'owner')
        .as('program_count'),
    )
    .where((eb) => eb.and({ role, ...(status && STATUSES[status]) }));

  // Handles are shown with an @, so that is how they are pasted.
  const q = query.q?.replace(/(^|\s)@/g, '$1');
  const page = await tablePage(users, TABLE, { ...query, q });
  const data = page.data.map((row): ManagedUser => ({
    ...presentAccount(row),
    suspension_reason: row.suspension_reason,
    program_count: row.program_count ?? 0,
  }));
  return { ...page, data };
}
