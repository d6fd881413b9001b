import { usersById } from '../accounts/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Job } from '../platform/jobs/job.ts';
import { BATCH, inBatches } from './batches.ts';
import { deliver, type Notice } from './notices.ts';

interface FanOut {
  noticeId: string;
  /** Who let the episode out, which need not be its author. */
  publisherId?: string;
}

/** Whoever began to follow after the notice is not told. */
const nextFollows = (trx: Database, notice: Notice) =>
  trx
    .selectFrom('follows')
    .select(['id', 'follower_id', 'created_at'])
    .where((eb) =>
      notice.audience === 'program'
        ? eb('program_id', '=', notice.program_id)
        : eb('user_id', '=', notice.actor_id),
    )
    .where((eb) =>
      eb(eb.refTuple('created_at', 'id'), '>', eb.tuple(notice.reached_at, notice.reached_id)),
    )
    .where('created_at', '<=', notice.created_at)
    .orderBy('created_at')
    .orderBy('id')
    .limit(BATCH)
    .execute();

async function nextAudience(trx: Database, { audience, actor_id }: Notice) {
  const isActorsTurn = audience === 'program' && (await usersById(trx, [actor_id])).size > 0;
  return { audience: isActorsTurn ? ('actor' as const) : null, reached_at: 0, reached_id: '' };
}

/** The notice's place moves in the same transaction, so another run goes on from there. */
const serveBatch = (db: Database, { noticeId, publisherId }: FanOut) =>
  db.transaction().execute(async (trx) => {
    const updating = trx.updateTable('notices').where('id', '=', noticeId);
    // Reading it by a write makes a second worker on PostgreSQL wait for its turn.
    const notice = await updating
      .set((eb) => ({ audience: eb.ref('audience') }))
      .returningAll()
      .executeTakeFirst();
    if (!notice?.audience) return false;

    const follows = await nextFollows(trx, notice);
    const followerIds = follows.map((row) => row.follower_id).filter((id) => id !== publisherId);
    await deliver(trx, notice, followerIds);
    const last = follows[BATCH - 1];
    const place = last
      ? { audience: notice.audience, reached_at: last.created_at, reached_id: last.id }
      : await nextAudience(trx, notice);
    await updating.set(place).execute();
    return place.audience !== null;
  });

/** Tells the program's followers, then the actor's. */
export const fanOut: Job<FanOut> = {
  kind: 'notifications.fan-out',
  run: ({ db }, payload, signal) => inBatches(signal, () => serveBatch(db, payload)),
};
