import type { Database } from '../platform/database/index.ts';
import { hashToken, newToken } from '../platform/secrets.ts';
import { programIdOf } from './addresses.ts';
import type { Host } from './admission.ts';
import { Refusal } from './refusals.ts';

type Holder = Pick<Host, 'programId' | 'userId'>;

/** Replaces the host's key. Only its hash is kept, so this is the one time that it can be shown. */
export async function issueKey(db: Database, { programId, userId }: Holder): Promise<string> {
  const key = newToken();
  const fresh = { key_hash: hashToken(key), created_at: Date.now() };
  await db
    .insertInto('stream_keys')
    .values({ program_id: programId, user_id: userId, ...fresh })
    .onConflict((conflict) => conflict.columns(['program_id', 'user_id']).doUpdateSet(fresh))
    .execute();
  return key;
}

export async function revokeKey(db: Database, { programId, userId }: Holder) {
  await db
    .deleteFrom('stream_keys')
    .where((eb) => eb.and({ program_id: programId, user_id: userId }))
    .execute();
}

/** Whose key this is. The user name is ignored, since the key alone says who is calling. */
export async function identifyEncoder(
  db: Database,
  mount: string,
  password: string,
): Promise<Host> {
  // Pasting often brings a space or a line break along.
  const keyHash = hashToken(password.trim());
  const key = await db
    .selectFrom('stream_keys')
    .selectAll()
    .where('key_hash', '=', keyHash)
    .executeTakeFirst();
  if (!key) throw new Refusal('wrong-key', programIdOf(mount));
  if (key.program_id !== programIdOf(mount)) throw new Refusal('wrong-mount', key.program_id);
  return { programId: key.program_id, userId: key.user_id, keyHash };
}
