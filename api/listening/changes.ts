// The later change holds, whichever arrives first. None of it is public, so no cache is outdated.
import { visibleEpisodes } from '../episodes/index.ts';
import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import { lookUp } from '../platform/lookup.ts';
import type { Changes } from './schemas.ts';

const MAX_POSITIONS = 2000;
const MAX_QUEUE_ENTRIES = 500;

/** PostgreSQL changes a row only once in a statement. Sorted, two batches cannot deadlock. */
function latestOfEach<Change extends { episode_id: string }>(
  changes: Change[],
  timeOf: (change: Change) => number,
) {
  const oldestFirst = changes.toSorted((a, b) => timeOf(a) - timeOf(b));
  const latest = new Map(oldestFirst.map((change) => [change.episode_id, change]));
  return [...latest.values()].sort((a, b) => (a.episode_id < b.episode_id ? -1 : 1));
}

async function savePositions(trx: Database, userId: string, changes: Changes['positions']) {
  if (changes.length === 0) return;
  const now = Date.now();
  const rows = latestOfEach(changes, (change) => change.listened_at).map((change) => ({
    ...change,
    id: newId(),
    user_id: userId,
    is_played: change.is_played ? (1 as const) : (0 as const),
    listened_at: Math.min(change.listened_at, now),
    received_at: now,
  }));
  await trx
    .insertInto('positions')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .columns(['user_id', 'episode_id'])
        .doUpdateSet((eb) => ({
          position_seconds: eb.ref('excluded.position_seconds'),
          is_played: eb.ref('excluded.is_played'),
          listened_at: eb.ref('excluded.listened_at'),
          received_at: now,
        }))
        .whereRef('excluded.listened_at', '>=', 'positions.listened_at'),
    )
    .execute();

  const surplus = trx
    .selectFrom('positions')
    .select('id')
    .where('user_id', '=', userId)
    .orderBy('listened_at', 'desc')
    .offset(MAX_POSITIONS)
    .limit(MAX_POSITIONS);
  await trx.deleteFrom('positions').where('id', 'in', surplus).execute();
}

async function saveQueue(trx: Database, userId: string, changes: Changes['queue']) {
  if (changes.length === 0) return;
  const rows = latestOfEach(changes, (change) => change.changed_at).map((change) => ({
    ...change,
    id: newId(),
    user_id: userId,
    changed_at: Math.min(change.changed_at, Date.now()),
  }));
  await trx
    .insertInto('queue_entries')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .columns(['user_id', 'episode_id'])
        .doUpdateSet((eb) => ({
          rank: eb.ref('excluded.rank'),
          changed_at: eb.ref('excluded.changed_at'),
        }))
        .whereRef('excluded.changed_at', '>=', 'queue_entries.changed_at'),
    )
    .execute();

  // Old removals go before anything that is queued.
  const surplus = trx
    .selectFrom('queue_entries')
    .select('id')
    .where('user_id', '=', userId)
    .orderBy((eb) => eb('rank', 'is', null))
    .orderBy('changed_at', 'desc')
    .offset(MAX_QUEUE_ENTRIES)
    .limit(MAX_QUEUE_ENTRIES);
  await trx.deleteFrom('queue_entries').where('id', 'in', surplus).execute();
}

/** Changes to episodes that are gone or hidden are dropped, so that one cannot block a batch. */
export async function saveChanges(db: Database, viewer: Viewer, changes: Changes) {
  const { member_id = viewer.id, positions, queue } = changes;
  if (member_id !== viewer.id) {
    throw new Problem(409, 'This listening belongs to another member than the one signed in.');
  }
  await db.transaction().execute(async (trx) => {
    const visible = await lookUp(
      [...positions, ...queue].map((change) => change.episode_id),
      (ids) =>
        visibleEpisodes(trx, viewer)
          .select('episodes.id')
          .where('episodes.id', 'in', ids)
          .execute(),
    );
    const isVisible = (change: { episode_id: string }) => visible.has(change.episode_id);
    await savePositions(trx, viewer.id, positions.filter(isVisible));
    await saveQueue(trx, viewer.id, queue.filter(isVisible));
  });
}
