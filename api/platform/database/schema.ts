// Only types that both databases store alike: text, numbers, times as epoch milliseconds and
// flags as 0 or 1.
import type { Generated } from 'kysely';
import type { AccountChangesTables } from './tables/account-changes.ts';
import type { AdminTables } from './tables/admin.ts';
import type { AnalyticsTables } from './tables/analytics.ts';
import type { CleanUpTables } from './tables/clean-up.ts';
import type { ClusterTables } from './tables/cluster.ts';
import type { CommunityTables } from './tables/community.ts';
import type { ListeningTables } from './tables/listening.ts';
import type { LiveTables } from './tables/live.ts';
import type { MoveInTables } from './tables/move-in.ts';
import type { MoveOutTables } from './tables/move-out.ts';
import type { NotificationsTables } from './tables/notifications.ts';
import type { PodcastsTables } from './tables/podcasts.ts';
import type { ProcessingTables } from './tables/processing.ts';
import type { PushTables } from './tables/push.ts';
import type { RecordingsTables } from './tables/recordings.ts';
import type { ScheduleTables } from './tables/schedule.ts';
import type { SearchTables } from './tables/search.ts';
import type { TeamsTables } from './tables/teams.ts';

export type Flag = 0 | 1;
/** Undefined stays undefined, which an update takes as "leave it". */
export function toFlag(value: boolean): Flag;
export function toFlag(value: boolean | undefined): Flag | undefined;
export function toFlag(value: boolean | undefined) {
  return value === undefined ? undefined : Number(value);
}

export interface Tables
  extends
    TeamsTables,
    ScheduleTables,
    LiveTables,
    ClusterTables,
    RecordingsTables,
    PodcastsTables,
    MoveInTables,
    MoveOutTables,
    CommunityTables,
    SearchTables,
    ListeningTables,
    PushTables,
    CleanUpTables,
    NotificationsTables,
    AccountChangesTables,
    ProcessingTables,
    AnalyticsTables,
    AdminTables {
  site: {
    id: 1;
    name: string;
    description: string;
    logo_id: string | null;
    registration_open: Flag;
    programs_need_approval: Flag;
    /** Null leaves it to MEMBER_QUOTA_MB. */
    member_quota_mb: number | null;
    content_version: string;
    activity_version: string;
  };
  users: {
    id: string;
    handle: string;
    name: string;
    /** A trigger keeps it, for sorting and searching. */
    lower_name: Generated<string>;
    email: string;
    password_hash: string;
    role: 'user' | 'admin';
    email_verified: Flag;
    suspended: Generated<Flag>;
    suspension_reason: string | null;
    bio: Generated<string>;
    avatar_id: string | null;
    follower_count: Generated<number>;
    created_at: number;
  };
  /** What an admin has written in place of a default page. */
  site_texts: { name: string; markdown: string; updated_at: number };
  sessions: {
    token_hash: string;
    user_id: string;
    created_at: number;
    expires_at: number;
  };
  one_time_tokens: {
    token_hash: string;
    purpose: 'setup' | 'register' | 'verify-email' | 'reset-password';
    user_id: string | null;
    code_hash: string | null;
    code_attempts: Generated<number>;
    expires_at: number;
  };
  images: {
    id: string;
    /** Of all its sizes. The sweep fills it in for an older row. */
    size_bytes: number | null;
    color: string;
    generated: Flag;
    /** An image that nothing shows is removed after this. */
    keep_until: number;
  };
  programs: {
    id: string;
    guid: string;
    kind: 'hosted' | 'radio' | 'podcast';
    title: string;
    description: string;
    author: string | null;
    website: string | null;
    genre: string;
    language: string;
    explicit: Flag;
    cover_id: string;
    status: 'pending' | 'active' | 'suspended';
    status_reason: string | null;
    /** Set while a large one is deleted in steps. It is suspended meanwhile. */
    deleted_at: number | null;
    follower_count: Generated<number>;
    created_at: number;
    /** Also moves when one of its episodes changes: it dates the feed. */
    updated_at: number;
  };
  program_members: {
    program_id: string;
    user_id: string;
    role: 'owner' | 'host';
  };
  /** Triggers keep it, for each program and author that have a published episode. */
  published_counts: {
    program_id: string;
    /** Empty for episodes that have none. */
    author_id: string;
    episodes: number;
    likes: number;
  };
  episodes: {
    id: string;
    guid: string;
    program_id: string;
    author_id: string | null;
    title: string;
    description: string;
    description_html: string;
    summary: string;
    season: number | null;
    number: number | null;
    explicit: Flag;
    cover_id: string | null;
    /** The asset that listeners get. With none, they get the outside feed's enclosure. */
    audio_id: string | null;
    enclosure_url: string | null;
    enclosure_type: string | null;
    enclosure_bytes: number | null;
    /** The length that the outside feed gives. */
    stated_seconds: number | null;
    episode_type: Generated<'full' | 'trailer' | 'bonus'>;
    /** JSON. */
    persons: Generated<string>;
    /** Set for a recording until it is first published or scheduled. */
    can_expire: Generated<Flag>;
    status: 'draft' | 'scheduled' | 'published';
    published_at: number | null;
    /** `published_at`, with undated episodes before all others. */
    sort_at: Generated<number>;
    like_count: Generated<number>;
    comment_count: Generated<number>;
    created_at: number;
    updated_at: number;
  };
  episode_chapters: {
    episode_id: string;
    start_seconds: number;
    end_seconds: number | null;
    title: string;
    url: string | null;
    image_url: string | null;
    is_listed: Generated<Flag>;
  };
  episode_files: {
    id: string;
    /** Null once the episode is deleted, until the file is removed too. */
    episode_id: string | null;
    /** An uncut transcript is the one from before a trim, and is never served. */
    kind: 'transcript' | 'uncut-transcript' | 'chapter-image';
    source_url: string;
    content_type: string;
    language: string | null;
    rel: string | null;
    /** Whether search has looked at it. */
    is_indexed: Generated<Flag>;
    /** Null until it has been copied. */
    size_bytes: number | null;
    created_at: number;
  };
  feed_details: {
    program_id: string;
    /** JSON. */
    details: string;
  };
  audio_assets: {
    id: string;
    /** Null once the episode is deleted, until the file is removed too. */
    episode_id: string | null;
    /** Whose quota it counts toward; null for what Skywave derived. */
    uploader_id: string | null;
    format: 'mp3' | 'm4a' | 'wav' | 'ogg' | 'flac' | 'aiff' | 'aac' | 'webm' | 'mkv' | 'mp4';
    /** An edition is made for the feed, and a rendition from that for slow links. */
    role: Generated<'original' | 'edition' | 'rendition'>;
    /** A row that is gone has no file, and stays so that its address can redirect. */
    access: Generated<'making' | 'public' | 'team' | 'gone'>;
    /** Set where it has no file of its own, but is that asset's without its first bytes. */
    tail_of: string | null;
    skipped_bytes: Generated<number>;
    size_bytes: number;
    /** What comes before the first sound: tags, art and an index. */
    header_bytes: Generated<number>;
    duration_seconds: number;
    created_at: number;
  };
  uploads: {
    id: string;
    user_id: string | null;
    filename: string;
    size_bytes: number;
    /** JSON, once the whole file has arrived and proved to be audio. */
    audio: string | null;
    lock_holder: string | null;
    lock_until: Generated<number>;
    lock_wanted: Generated<Flag>;
    expires_at: number;
  };
  jobs: {
    id: string;
    kind: string;
    payload: string;
    /** When it is due; while it runs, when its lease ends. */
    run_at: number;
    attempts: Generated<number>;
    failed_at: number | null;
    error: string | null;
  };
  rate_limits: {
    key: string;
    hits: number;
    resets_at: number;
  };
}
