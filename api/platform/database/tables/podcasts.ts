import type { Generated } from 'kysely';
import type { Flag } from '../schema.ts';

export interface PodcastsTables {
  /** The link between an outside feed and its program, whose id it shares. */
  podcasts: {
    id: string;
    feed_url: string;
    /** The address at which the owner proved their claim. */
    proved_url: string | null;
    /** JSON: the channel as last read, by which a change in the feed is told from an edit here. */
    channel: string;
    /** Where the stored cover came from. */
    cover_url: string | null;
    /** JSON, for conditional requests. Null until a reading has been stored whole. */
    validators: string | null;
    /** Set once every page of the feed has been read. */
    is_walked: Generated<Flag>;
    /** Null once the show has moved here. */
    next_refresh_at: number | null;
    lease_until: Generated<number>;
    failures: Generated<number>;
    refreshed_at: number;
    outcome: 'ok' | 'partial' | 'failed';
    message: string;
    created_at: number;
  };
  /** Every address that a feed has had, so that it is not listed twice. */
  podcast_addresses: {
    key: string;
    podcast_id: string;
  };
  /** A feed's item. It outlives its episode, so that a deleted one does not come back. */
  podcast_items: {
    episode_id: string;
    podcast_id: string;
    guid: string | null;
    enclosure_url: string;
    likeness: string;
    fingerprint: string;
    art_url: string | null;
    stored_art_url: string | null;
    /** The copy of that picture. An episode with another cover got it from its owner. */
    stored_cover_id: string | null;
    chapters_url: string | null;
    stored_chapters_url: string | null;
    extras_due_at: number | null;
    extras_failures: Generated<number>;
  };
  podcast_claims: {
    id: string;
    user_id: string;
    /** Null for a feed that is listed only once the claim is proved. */
    podcast_id: string | null;
    feed_url: string;
    title: string;
    /** Public, since it goes into the feed. It works only for the member who asked. */
    code: string;
    owner_email: string | null;
    token_hash: string | null;
    expires_at: number;
  };
  /** One feed of an OPML file. */
  podcast_imports: {
    id: string;
    position: number;
    feed_url: string;
    title: string | null;
    state: 'waiting' | 'added' | 'listed' | 'failed';
    message: string | null;
    podcast_id: string | null;
    created_at: number;
  };
}
