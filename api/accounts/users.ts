import type { Database } from '../platform/database/index.ts';
import { paginate, type PageQuery } from '../platform/http/pagination.ts';
import { notFound, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { lookUp } from '../platform/lookup.ts';
import { presentUser, type UserRow } from './schemas.ts';

export const ADDRESS_TAKEN = 'This address already has an account';

const users = (db: Database) => db.selectFrom('users').selectAll();

/** Paths and filters name a user by id or by handle; the two can never be equal. */
export const findUser = (db: Database, idOrHandle: string) =>
  users(db)
    .where((eb) => eb('id', '=', idOrHandle).or('handle', '=', idOrHandle.toLowerCase()))
    .executeTakeFirst();

export const findUserByEmail = (db: Database, email: string) =>
  users(db).where('email', '=', email).executeTakeFirst();

export async function freeAdminHandle(db: Database) {
  let handle = 'admin';
  for (let suffix = 2; await findUser(db, handle); suffix += 1) handle = `admin${suffix}`;
  return handle;
}

/** The password may have been replaced while it was checked. The update locks the row against that. */
export const lockIfSamePassword = (trx: Database, { id, password_hash }: UserRow) =>
  trx
    .updateTable('users')
    .set({ password_hash })
    .where((eb) => eb.and({ id, password_hash }))
    .returningAll()
    .executeTakeFirst();

export async function requireUser(db: Database, idOrHandle: string): Promise<UserRow> {
  const user = await findUser(db, idOrHandle);
  if (!user) throw notFound('member');
  return user;
}

export async function requirePublicUser(db: Database, idOrHandle: string): Promise<UserRow> {
  const user = await requireUser(db, idOrHandle);
  if (user.suspended) throw notFound('member');
  return user;
}

/** The member that a query names in `user_id`, or else the caller. */
export function requireNamedMember(
  db: Database,
  viewer: Viewer | null,
  query: { user_id?: string },
) {
  const named = query.user_id ?? viewer?.id;
  if (!named) throw new Problem(401, 'Sign in, or name a member in user_id.');
  return requirePublicUser(db, named);
}

/** Suspended members are left out. */
export const usersById = (db: Database, ids: (string | null)[]) =>
  lookUp(ids, async (wanted) =>
    (await users(db).where('id', 'in', wanted).where('suspended', '=', 0).execute()).map(
      presentUser,
    ),
  );

/** Unconfirmed accounts are left out, so that a script's sign-ups never fill the list. */
export const listedUsers = (db: Database) =>
  db.selectFrom('users').where('suspended', '=', 0).where('email_verified', '=', 1);

export const listUsers = (db: Database, page: PageQuery) =>
  paginate(listedUsers(db).selectAll(), 'users.created_at', page, presentUser);

/** A feed may carry its owner's name and address, and apps ask only whether its date has moved. */
export async function touchOwnedPrograms(trx: Database, user_id: string) {
  const owned = trx
    .selectFrom('program_members')
    .select('program_id')
    .where((eb) => eb.and({ user_id, role: 'owner' }));
  await trx
    .updateTable('programs')
    .set({ updated_at: Date.now() })
    .where('id', 'in', owned)
    .execute();
}
