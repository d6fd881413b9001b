import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import { Problem } from '../platform/http/problem.ts';
import { validate } from '../platform/http/validation.ts';
import { ID_PATTERN, newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { changeContent } from '../site/index.ts';
import { admit } from './admission.ts';
import { hashPassword } from './passwords.ts';
import { handleField, type HandleCheck, type Registration, type UserRow } from './schemas.ts';
import { ADDRESS_TAKEN, findUser, findUserByEmail } from './users.ts';
import { queueVerification } from './verification.ts';

/** Words that paths under /users use, or may come to. */
const RESERVED_HANDLES = new Set([
  'check-userid',
  'create',
  'edit',
  'followers',
  'following',
  'new',
]);

export async function handleFault(db: Database, handle: string): Promise<string | null> {
  if (RESERVED_HANDLES.has(handle) || ID_PATTERN.test(handle)) return 'This handle is reserved';
  return (await findUser(db, handle)) ? 'This handle is already taken' : null;
}

export async function checkHandle(db: Database, typed: string): Promise<HandleCheck> {
  let message: string | null;
  try {
    message = await handleFault(db, validate(handleField, typed));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    message = Object.values(error.extras.errors ?? {}).join();
  }
  return { available: message === null, message };
}

type NewUser = Omit<Registration, 'password'> & { passwordHash: string; role: UserRow['role'] };

/** Call it inside `changeContent`, which keeps the checks true until the row is committed. */
export async function insertUser(trx: Database, user: NewUser): Promise<UserRow> {
  const errors: Record<string, string[]> = {};
  const fault = await handleFault(trx, user.user_id);
  if (fault) errors.user_id = [fault];
  if (await findUserByEmail(trx, user.email)) errors.email = [ADDRESS_TAKEN];
  if (fault || errors.email)
    throw new Problem(422, `${Object.values(errors).join('. ')}.`, { errors });

  return trx
    .insertInto('users')
    .values({
      id: newId(),
      handle: user.user_id,
      name: user.name,
      email: user.email,
      password_hash: user.passwordHash,
      role: user.role,
      // The first admin has shown control of the server, which counts for more than a mailbox.
      email_verified: toFlag(user.role === 'admin'),
      created_at: Date.now(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function register(
  { db, secret }: Platform,
  { invitation, next, ...registration }: Registration & { invitation?: string; next?: string },
): Promise<UserRow> {
  const passwordHash = await hashPassword(registration.password);
  return changeContent(db, async (trx) => {
    await admit(trx, invitation);
    const user = await insertUser(trx, { ...registration, passwordHash, role: 'user' });
    await queueVerification(trx, secret, user.id, next);
    return user;
  });
}
