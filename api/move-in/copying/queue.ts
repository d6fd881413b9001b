// Which episode is copied next, and what becomes of an attempt.
import type { Database } from '../../platform/database/index.ts';
import { ROW_LEASE_MS } from '../../platform/heartbeat.ts';
import { newId } from '../../platform/ids.ts';
import type { Copy } from '../queries.ts';

const BATCH = 500;

export const AFRESH = { state: 'waiting', failures: 0, due_at: 0, fault: null } as const;

export const updateCopy = (db: Database, { id }: Pick<Copy, 'id'>) =>
  db.updateTable('move_in_copies').where('id', '=', id);

/** Queues the episodes that are new or changed in the mirror, and says whether there were any. */
export async function enrol(db: Database, programId: string): Promise<boolean> {
  const items = await db
    .selectFrom('podcast_items as item')
    .innerJoin('episodes', 'episodes.id', 'item.episode_id')
    .leftJoin('move_in_copies as copy', 'copy.episode_id', 'item.episode_id')
    .select(['item.episode_id', 'item.fingerprint', 'item.enclosure_url'])
    .where('item.podcast_id', '=', programId)
    .where((eb) =>
      eb(eb.fn.coalesce('copy.fingerprint', eb.val('')), '!=', eb.ref('item.fingerprint')),
    )
    .execute();
  const rows = items.map(({ enclosure_url, ...item }) => ({
    ...item,
    ...AFRESH,
    id: newId(),
    program_id: programId,
    wanted_audio: enclosure_url.replace(/[?#].*/s, ''),
  }));
  for (let start = 0; start < rows.length; start += BATCH) {
    await db
      .insertInto('move_in_copies')
      .values(rows.slice(start, start + BATCH))
      .onConflict((conflict) =>
        conflict.column('episode_id').doUpdateSet((eb) => ({
          ...AFRESH,
          fingerprint: eb.ref('excluded.fingerprint'),
          wanted_audio: eb.ref('excluded.wanted_audio'),
        })),
      )
      .execute();
  }
  return rows.length > 0;
}

const dueCopies = (db: Database) =>
  db
    .selectFrom('move_in_copies as copy')
    .select('copy.id')
    .where('copy.state', '=', 'waiting')
    .where('copy.due_at', '<=', Date.now())
    .where('copy.lease_until', '<=', Date.now());

/** Shows take turns, so that a long back catalogue does not hold up the next one. */
async function takeTurn(db: Database) {
  const shows = await db
    .selectFrom('moves_in')
    .innerJoin('programs', 'programs.id', 'moves_in.program_id')
    .select((eb) => [
      'moves_in.program_id',
      'turn',
      dueCopies(db)
        .where('copy.program_id', '=', eb.ref('moves_in.program_id'))
        .orderBy('copy.due_at')
        .limit(1)
        .as('copyId'),
    ])
    .where('programs.status', '!=', 'suspended')
    .orderBy('turn')
    .execute();
  const next = shows.find(({ copyId }) => copyId);
  if (!next) return null;
  await db
    .updateTable('moves_in')
    .set({ turn: (shows.at(-1)?.turn ?? 0) + 1 })
    .where('program_id', '=', next.program_id)
    .execute();
  return next.copyId;
}

/** If this process dies, the copy falls due again when the lease ends. */
export async function leaseCopy(db: Database): Promise<Copy | undefined> {
  for (let id = await takeTurn(db); id; id = await takeTurn(db)) {
    const copy = await updateCopy(db, { id })
      .set({ lease_until: Date.now() + ROW_LEASE_MS })
      .where('state', '=', 'waiting')
      .where('lease_until', '<=', Date.now())
      .returningAll()
      .executeTakeFirst();
    if (copy) return copy;
  }
  return undefined;
}

/** Gives false if the move was cancelled or the episode deleted. */
export async function holdLease(db: Database, copy: Copy, until = Date.now() + ROW_LEASE_MS) {
  const held = updateCopy(db, copy).set({ lease_until: until }).returning('id');
  return Boolean(await held.executeTakeFirst());
}
