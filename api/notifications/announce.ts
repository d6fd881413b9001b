// News for all followers, who are told by a job. Call these in the causing transaction.
import type { Database } from '../platform/database/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../platform/units.ts';
import { fanOut } from './fan-out.ts';
import { recordNotice } from './notices.ts';

/** An episode dated further from now than this is no news. */
const NEWS_MS = 7 * DAY_MS;
const MAX_EPISODES_AN_HOUR = 3;
/** A host who is back on air this soon is carrying on. */
const SAME_SHOW_MS = 15 * MINUTE_MS;

async function isBurst(trx: Database, programId: string, epochMs: number) {
  const { count } = await trx
    .selectFrom('notices')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where((eb) => eb.and({ program_id: programId, kind: 'episode' }))
    .where((eb) => eb.between('created_at', epochMs - HOUR_MS, epochMs + HOUR_MS))
    .executeTakeFirstOrThrow();
  return count >= MAX_EPISODES_AN_HOUR;
}

/** Does nothing unless the episode is published, recent, and has never been announced. */
export async function announceEpisode(trx: Database, id: string, publisherId?: string) {
  const now = Date.now();
  const episode = await trx
    .selectFrom('episodes')
    .select(['program_id', 'author_id', 'sort_at'])
    .where((eb) => eb.and({ id, status: 'published' }))
    .where((eb) => eb.between('published_at', now - NEWS_MS, now + NEWS_MS))
    .executeTakeFirst();
  if (!episode) return;
  // An outside feed may date an episode ahead, and the site's lists wait for that date too.
  const dueAt = Math.max(now, episode.sort_at);
  const { program_id, author_id: actor_id } = episode;
  if (await isBurst(trx, program_id, dueAt)) return;

  const notice = await recordNotice(
    trx,
    { kind: 'episode', subject: id, episode_id: id, program_id, actor_id, audience: 'program' },
    dueAt,
  );
  if (notice) await enqueue(trx, fanOut, { noticeId: notice.id, publisherId }, dueAt);
}

export async function announceBroadcast(
  trx: Database,
  { id, programId, hostId }: { id: string; programId: string; hostId: string },
) {
  const justBefore = await trx
    .selectFrom('broadcasts')
    .select('id')
    .where((eb) => eb.and({ program_id: programId, host_id: hostId }))
    .where('id', '!=', id)
    .where('seen_at', '>', Date.now() - SAME_SHOW_MS)
    .executeTakeFirst();
  if (justBefore) return;

  const notice = await recordNotice(trx, {
    kind: 'live',
    subject: id,
    broadcast_id: id,
    program_id: programId,
    actor_id: hostId,
    audience: 'program',
  });
  if (notice) await enqueue(trx, fanOut, { noticeId: notice.id });
}
