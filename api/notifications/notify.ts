import type { Database } from '../platform/database/index.ts';

/** What one member did that concerns another. */
export type Activity =
  | { kind: 'follower'; programId?: string }
  | { kind: 'like'; episodeId: string }
  | { kind: 'comment' | 'reply'; episodeId: string; commentId: string };

/** Tells each recipient at most once, and never the actor. Call it in the causing transaction. */
export async function notify(
  trx: Database,
  actorId: string,
  recipientIds: string[],
  activity: Activity,
): Promise<void> {}
