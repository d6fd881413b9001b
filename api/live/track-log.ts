import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import { isoTime } from '../platform/units.ts';
import { requireControl } from './broadcasts.ts';

/** What was played when, for licence reports. */
export async function trackLog(db: Database, viewer: Viewer, id: string) {
  const { seen_at, started_at: showStartedAt } = await requireControl(db, viewer, id);
  const tracks = await db
    .selectFrom('broadcast_tracks')
    .selectAll()
    .where('broadcast_id', '=', id)
    .orderBy('offset_seconds')
    .execute();
  const rows = tracks.map(({ started_at, offset_seconds, title }, index) => [
    isoTime(started_at),
    isoTime(tracks[index + 1]?.started_at ?? Math.max(seen_at, started_at)),
    Math.floor(offset_seconds),
    title,
  ]);
  const columns = ['started_at', 'ended_at', 'offset_seconds', 'title'];
  // A blank title only ends the track before it.
  const titled = rows.filter((row) => row.at(-1));
  return {
    columns,
    rows: titled,
    filename: `tracks-${isoTime(showStartedAt).slice(0, 16).replace(':', '')}Z.csv`,
  };
}
