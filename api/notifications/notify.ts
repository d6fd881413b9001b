// News for a few members, who are told at once. Call these in the causing transaction.
import type { Database } from '../platform/database/index.ts';
import { newId } from '../platform/ids.ts';
import { deliver, deliverToAdmins, recordNotice, type Notice } from './notices.ts';

/** What one member did that concerns another. */
export type Activity =
  | { kind: 'follower'; programId?: string }
  | { kind: 'like'; episodeId: string }
  | { kind: 'comment' | 'reply'; episodeId: string; commentId: string };

async function describe(trx: Database, actorId: string, recipientId: string, activity: Activity) {
  if (activity.kind === 'follower') {
    const program_id = activity.programId;
    return { subject: `${actorId} ${program_id ?? recipientId}`, program_id };
  }
  const episode = await trx
    .selectFrom('episodes')
    .select(['id as episode_id', 'program_id'])
    .where('id', '=', activity.episodeId)
    .executeTakeFirstOrThrow();
  return activity.kind === 'like'
    ? { ...episode, subject: `${actorId} ${activity.episodeId}` }
    : { ...episode, subject: activity.commentId, comment_id: activity.commentId };
}

/** Tells each recipient at most once, and never the actor. */
export async function notify(
  trx: Database,
  actorId: string,
  recipientIds: string[],
  activity: Activity,
): Promise<void> {
  const recipientId = recipientIds.find((id) => id !== actorId);
  if (!recipientId) return;
  const about = await describe(trx, actorId, recipientId, activity);
  const notice = await recordNotice(trx, { ...about, kind: activity.kind, actor_id: actorId });
  if (notice) await deliver(trx, notice, recipientIds);
}

/** Tells the program's team. A decision is the site's, so it does not say which admin made it. */
export async function notifyOfDecision(
  trx: Database,
  adminId: string,
  decision: Pick<Notice, 'program_id' | 'status' | 'reason'>,
) {
  const team = await trx
    .selectFrom('program_members')
    .select('user_id')
    .where('program_id', '=', decision.program_id)
    .where('user_id', '!=', adminId)
    .execute();
  const recipientIds = team.map(({ user_id }) => user_id);
  const notice = await recordNotice(trx, { ...decision, kind: 'decision', subject: newId() });
  if (notice) await deliver(trx, notice, recipientIds);
}

/** Tells the owner who has used an invitation, since anyone who has its link can. */
export async function notifyOfHost(trx: Database, hostId: string, programId: string) {
  const owners = await trx
    .selectFrom('program_members')
    .select('user_id')
    .where((eb) => eb.and({ program_id: programId, role: 'owner' }))
    .execute();
  const recipientIds = owners.map(({ user_id }) => user_id);
  const about = { subject: newId(), actor_id: hostId, program_id: programId };
  const notice = await recordNotice(trx, { ...about, kind: 'host' });
  if (notice) await deliver(trx, notice, recipientIds);
}

export async function notifyOfReport(trx: Database, reporterId: string, reportId: string) {
  const notice = await recordNotice(trx, {
    kind: 'report',
    subject: reportId,
    actor_id: reporterId,
  });
  if (notice) await deliverToAdmins(trx, notice);
}
