import type { Generated } from 'kysely';

type Kind =
  'episode' | 'live' | 'follower' | 'like' | 'comment' | 'reply' | 'decision' | 'host' | 'report';

export interface NotificationsTables {
  /** Something that happened, once, however many are told of it. */
  notices: {
    id: string;
    kind: Kind;
    /** What makes it the same news again. Unique within its kind. */
    subject: string;
    actor_id: string | null;
    program_id: string | null;
    episode_id: string | null;
    broadcast_id: string | null;
    comment_id: string | null;
    /** With `reason`, what a decision was at the time. */
    status: 'pending' | 'active' | 'suspended' | null;
    reason: string | null;
    /** Whose followers are being told. Null once nobody is left. */
    audience: 'program' | 'actor' | null;
    /** With `reached_id`, the last follow of that audience that has been served. */
    reached_at: Generated<number>;
    reached_id: Generated<string>;
    created_at: number;
  };
  notifications: {
    /** The notice's id followed by the member's, so that nobody gets one notice twice. */
    id: string;
    user_id: string;
    /** No foreign key, or deleting an episode would wait for a row per follower. */
    notice_id: string;
    is_read: Generated<0 | 1>;
    created_at: number;
  };
  muted_notifications: {
    user_id: string;
    kind: Kind;
  };
}
