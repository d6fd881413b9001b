import type { Generated } from 'kysely';

export interface CommunityTables {
  /** Avatars and the pictures of posts. */
  pictures: {
    id: string;
    width: number;
    height: number;
    /** Of all its sizes. The sweep fills it in for an older row. */
    size_bytes: number | null;
    /** A picture that nothing shows is removed after this. */
    keep_until: number;
  };
  /** Of a user or of a program, never both. */
  follows: {
    id: string;
    follower_id: string;
    user_id: string | null;
    program_id: string | null;
    created_at: number;
  };
  likes: {
    id: string;
    user_id: string;
    episode_id: string;
    created_at: number;
  };
  comments: {
    id: string;
    episode_id: string;
    /** The episode's, which never changes. */
    program_id: string;
    parent_id: string | null;
    /** Null, with no body, for a deleted comment that stays to hold its replies. */
    author_id: string | null;
    body: string;
    at_seconds: number | null;
    created_at: number;
  };
  posts: {
    id: string;
    author_id: string;
    title: string;
    body: string;
    body_html: string;
    summary: string;
    picture_id: string | null;
    picture_alt: Generated<string>;
    created_at: number;
    updated_at: number;
  };
  blocks: {
    id: string;
    blocker_id: string;
    blocked_id: string;
    created_at: number;
  };
  reports: {
    id: string;
    reporter_id: string | null;
    target_type: 'episode' | 'program' | 'user' | 'post' | 'comment';
    target_id: string;
    target_path: string;
    /** What it said when it was reported, since it may be changed or deleted afterwards. */
    excerpt: string;
    reason: 'spam' | 'abuse' | 'illegal' | 'copyright' | 'other';
    note: string;
    created_at: number;
    closed_at: number | null;
  };
}
