export interface ListeningTables {
  positions: {
    id: string;
    user_id: string;
    episode_id: string;
    position_seconds: number;
    is_played: 0 | 1;
    /** Decides between two devices. */
    listened_at: number;
    /** Lets a device ask only for what has arrived since it last asked. */
    received_at: number;
  };
  queue_entries: {
    id: string;
    user_id: string;
    episode_id: string;
    /** Null once removed. The row stays, so that an older edit cannot bring the episode back. */
    rank: number | null;
    changed_at: number;
  };
}
