// What a device is told. It is decided at sending time, since a retry may come hours late.
import { presentCover } from '../media/index.ts';
import type { Platform } from '../platform/index.ts';
import { DAY_MS, MINUTE_MS } from '../platform/units.ts';
import { isPublic } from '../programs/index.ts';
import { withLogins } from './subscriptions.ts';

const LIVE_WORTH_MS = 15 * MINUTE_MS;
const EPISODE_WORTH_MS = 2 * DAY_MS;
const ICON_PX = 192;

export interface PushMessage {
  title: string;
  body: string;
  path: string;
  icon?: string;
  /** A message that arrives twice replaces itself. */
  tag: string;
  timestamp: number;
}

const stillWanted = ({ db }: Platform, deliveryIds: string[]) =>
  withLogins(db)
    .innerJoin('push_deliveries', 'push_deliveries.subscription_id', 'push_subscriptions.id')
    .innerJoin('users as member', 'member.id', 'sessions.user_id')
    .innerJoin('notices', 'notices.id', 'push_deliveries.notice_id')
    .innerJoin('programs', 'programs.id', 'notices.program_id')
    .leftJoin('episodes', 'episodes.id', 'notices.episode_id')
    .leftJoin('broadcasts', 'broadcasts.id', 'notices.broadcast_id')
    .where('push_deliveries.id', 'in', deliveryIds)
    .where('sessions.expires_at', '>', Date.now())
    .where('member.suspended', '=', 0)
    .where(isPublic)
    .where((eb) => eb('episodes.status', '=', 'published').or('broadcasts.state', '!=', 'ended'))
    .where((eb) => {
      const muted = eb
        .selectFrom('muted_notifications as muted')
        .select('muted.kind')
        .whereRef('muted.user_id', '=', 'member.id')
        .whereRef('muted.kind', '=', 'notices.kind');
      const block = eb
        .selectFrom('blocks')
        .select('blocks.id')
        .whereRef('blocks.blocker_id', '=', 'member.id')
        .whereRef('blocks.blocked_id', '=', 'notices.actor_id');
      return eb.not(eb.or([eb.exists(muted), eb.exists(block)]));
    });

/** The messages of those deliveries that are still public, wanted and news. */
export async function messagesFor(platform: Platform, deliveryIds: string[]) {
  const rows = await stillWanted(platform, deliveryIds)
    .innerJoin('images', 'images.id', 'programs.cover_id')
    .select(['push_deliveries.id', 'push_deliveries.attempts', 'subscription_id'])
    .select(['endpoint', 'p256dh', 'auth'])
    .select(['notices.id as tag', 'notices.created_at', 'notices.episode_id'])
    .select(['programs.id as program_id', 'programs.title', 'images.id as cover_id'])
    .select(['images.color as cover_color', 'images.generated as cover_generated'])
    .select(['episodes.title as episode_title', 'broadcasts.title as broadcast_title'])
    .execute();

  const outgoing = rows.map((row) => {
    const { id, attempts, subscription_id, endpoint, p256dh, auth, title, tag, created_at } = row;
    const isLive = row.episode_id === null;
    const { sizes } = presentCover(platform.config.siteUrl, row);
    const subject = row.episode_title ?? row.broadcast_title ?? title;
    const message: PushMessage = {
      title,
      body: isLive
        ? `Live now${subject === title ? '' : `: ${subject}`}`
        : `New episode: ${subject}`,
      path: row.episode_id ? `/episodes/${row.episode_id}` : `/programs/${row.program_id}`,
      icon: sizes.find(({ width }) => width >= ICON_PX)?.path,
      tag,
      timestamp: created_at,
    };
    const expiresAt = created_at + (isLive ? LIVE_WORTH_MS : EPISODE_WORTH_MS);
    const subscription = { id: subscription_id, endpoint, keys: { p256dh, auth } };
    return { id, attempts, subscription, message, isLive, expiresAt };
  });
  return outgoing.filter(({ expiresAt }) => expiresAt > Date.now());
}

export type Outgoing = Awaited<ReturnType<typeof messagesFor>>[number];
