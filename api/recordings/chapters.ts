import type { Chapter } from '../episodes/index.ts';
import type { Database } from '../platform/database/index.ts';

const MAX_CHAPTERS = 1000;
const MIN_CHAPTER_SECONDS = 1;

/** The titles of that span of the broadcast, starting with the one that was playing already. */
export async function chaptersOf(
  db: Database,
  broadcastId: string | null,
  fromSeconds: number,
  durationSeconds: number,
): Promise<Chapter[]> {
  const tracks = db
    .selectFrom('broadcast_tracks')
    .select(['title', 'offset_seconds'])
    .where('broadcast_id', '=', broadcastId);
  const playing = await tracks
    .where('offset_seconds', '<', fromSeconds)
    .orderBy('offset_seconds', 'desc')
    .orderBy('started_at', 'desc')
    .limit(1)
    .execute();
  const later = await tracks
    .where('offset_seconds', '>=', fromSeconds)
    .where('offset_seconds', '<', fromSeconds + durationSeconds - MIN_CHAPTER_SECONDS)
    .orderBy('offset_seconds')
    .orderBy('started_at')
    .limit(MAX_CHAPTERS - playing.length)
    .execute();

  const chapters: Chapter[] = [];
  for (const { title, offset_seconds } of [...playing, ...later]) {
    let start_seconds = Math.max(0, Math.round((offset_seconds - fromSeconds) * 1000) / 1000);
    const last = chapters.at(-1);
    // A title that was replaced at once gives its place to the one that replaced it.
    if (last && start_seconds - last.start_seconds < MIN_CHAPTER_SECONDS) {
      start_seconds = last.start_seconds;
      chapters.pop();
    }
    if (title && title !== chapters.at(-1)?.title) chapters.push({ start_seconds, title });
  }
  return chapters;
}
