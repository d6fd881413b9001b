import type { Database } from '../../api/platform/database/index.ts';
import { newId } from '../../api/platform/ids.ts';

const AT_ONCE = 1000;

/** Members who follow the program, written as rows since signing up thousands would take hours. */
export const insertFollowers = (db: Database, program_id: string, count: number) =>
  db.transaction().execute(async (trx) => {
    const created_at = Date.now();
    const account = {
      name: 'Listener',
      password_hash: '',
      role: 'user',
      email_verified: 1,
    } as const;
    for (let done = 0; done < count; done += AT_ONCE) {
      const ids = Array.from({ length: Math.min(AT_ONCE, count - done) }, newId);
      const users = ids.map((id) => ({
        ...account,
        id,
        handle: `u${id}`,
        email: `${id}@example.org`,
        created_at,
      }));
      const follows = ids.map((follower_id) => ({
        id: newId(),
        follower_id,
        program_id,
        created_at,
      }));
      await trx.insertInto('users').values(users).execute();
      await trx.insertInto('follows').values(follows).execute();
    }
  });
