import { updateEpisode } from '../episodes/index.ts';
import { giveWay } from '../platform/give-way.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import type { BulkResult } from './schemas.ts';

/** Each row goes through the rule for one, in a transaction of its own, so a refusal stops no other. */
export async function changeEach(ids: string[], change: (id: string) => Promise<unknown>) {
  const result: BulkResult = { done: [], refused: [] };
  for (const id of new Set(ids)) {
    try {
      await change(id);
      result.done.push(id);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      result.refused.push({ id, status: error.status, detail: error.message });
    }
    // SQLite answers without yielding, and the event loop carries live audio.
    await giveWay();
  }
  return result;
}

/** They come out in the order in which they were made, however the table was sorted. */
export async function publishEpisodes(platform: Platform, viewer: Viewer, ids: string[]) {
  const rows = await platform.db
    .selectFrom('episodes')
    .select(['id', 'created_at'])
    .where('id', 'in', ids)
    .execute();
  const madeAt = new Map(rows.map(({ id, created_at }) => [id, created_at]));
  const ordered = ids.toSorted((one, other) => (madeAt.get(one) ?? 0) - (madeAt.get(other) ?? 0));
  const { done, refused } = await changeEach(ordered, (id) =>
    updateEpisode(platform, viewer, { id, status: 'published' }),
  );
  // As asked, since the order of refusals would tell a hidden episode from a missing one.
  return { done, refused: refused.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)) };
}
