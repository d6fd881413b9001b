import type { Generated } from 'kysely';

export interface MoveInTables {
  moves_in: {
    program_id: string;
    /** The show with the lowest is served next. */
    turn: Generated<number>;
    /** JSON. Null while one is due. */
    comparison: string | null;
    /** JSON: what the old address last answered. */
    redirect: string | null;
    started_at: number;
    /** The cut-over. */
    moved_at: number | null;
  };
  /** The copying of one episode. */
  move_in_copies: {
    id: string;
    episode_id: string;
    program_id: string;
    /** Of the feed's item. When that changes, the episode is looked at again. */
    fingerprint: string;
    /** The enclosure's address without its query, which hosts change by themselves. */
    wanted_audio: string;
    /** Equal to `wanted_audio` once that is stored here. */
    copied_audio: Generated<string>;
    /** How often audio has been stored for it. */
    revision: Generated<number>;
    state: 'waiting' | 'copied' | 'failed';
    failures: number;
    due_at: number;
    lease_until: Generated<number>;
    fault: string | null;
    /** What the owner should know about audio that was kept. */
    note: string | null;
  };
}
