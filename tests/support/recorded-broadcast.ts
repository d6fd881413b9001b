import { newId } from '../../api/platform/ids.ts';
import type { Platform } from '../../api/platform/index.ts';
import { startRecording } from '../../api/recordings/index.ts';

/** A broadcast's rows and its recorder, with no live port. Tracks are titles by their offset. */
export async function beginBroadcast(
  platform: Platform,
  { programId, hostId }: { programId: string; hostId: string },
  tracks: Record<number, string> = {},
) {
  const { db } = platform;
  const [id, title, started_at] = [newId(), 'Late Show', Date.now()];
  await db
    .insertInto('broadcasts')
    .values({
      id,
      program_id: programId,
      host_id: hostId,
      title,
      source: 'encoder',
      codec: 'mp3',
      state: 'ended',
      started_at,
      seen_at: started_at,
    })
    .execute();
  for (const [offset, title] of Object.entries(tracks)) {
    await db
      .insertInto('broadcast_tracks')
      .values({ id: newId(), broadcast_id: id, title, started_at, offset_seconds: Number(offset) })
      .execute();
  }
  return { id, ...startRecording(platform, { broadcastId: id, programId, hostId, title }) };
}
