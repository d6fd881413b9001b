// Who may see and do what. Every query about programs and episodes goes through these rules.
import { expressionBuilder, sql, type Expression, type SqlBool } from 'kysely';
import type { Tables } from '../platform/database/schema.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';

export type TeamRole = Tables['program_members']['role'];

/** Written out, or SQLite would prepare each query anew to see if the owners' index applies. */
export const OWNER = sql.lit<TeamRole>('owner');

const eb = expressionBuilder<Tables, 'programs'>();
const team = eb
  .selectFrom('program_members as member')
  .whereRef('member.program_id', '=', 'programs.id');

/** The viewer's role on the program of the current row, or null. */
export const teamRoleOf = (viewer: Viewer | null) =>
  team.select('member.role').where('member.user_id', '=', viewer?.id ?? '');

/** Suspending a member also takes the programs that they own off the site. */
export const isPublic = eb.and([
  eb('programs.status', '=', sql.lit('active')),
  eb.not(
    eb.exists(
      team
        .innerJoin('users as member_user', 'member_user.id', 'member.user_id')
        .select('member.role')
        .where('member.role', '=', OWNER)
        .where('member_user.suspended', '=', sql.lit(1)),
    ),
  ),
]);

/** Guests see what is public and meets `released`; the program's team and admins see it all. */
export function visibleTo(
  viewer: Viewer | null,
  ...released: Expression<SqlBool>[]
): Expression<SqlBool> {
  const toAnyone = eb.and([isPublic, ...released]);
  if (!viewer) return toAnyone;
  return viewer.role === 'admin' ? eb.lit(true) : eb.or([toAnyone, eb.exists(teamRoleOf(viewer))]);
}

export function permissionsOf(viewer: Pick<Viewer, 'role'> | null, role: TeamRole | null) {
  const isAdmin = viewer?.role === 'admin';
  return { edit: isAdmin || role === 'owner', publish: isAdmin || role !== null };
}

const REFUSALS = {
  edit: "Only the program's owner can do this.",
  publish: "Only the program's team can do this.",
};

export type Permission = keyof typeof REFUSALS;

export function requirePermission(viewer: Viewer, role: TeamRole | null, permission: Permission) {
  if (!permissionsOf(viewer, role)[permission]) throw new Problem(403, REFUSALS[permission]);
}

export function requireRadio<Found extends { kind: string }>(program: Found): Found {
  if (program.kind !== 'radio') throw new Problem(409, 'This is only for radio programs.');
  return program;
}
