import type { Generated } from 'kysely';
import type { Flag } from '../schema.ts';

export interface CleanUpTables {
  /** A lease, so that a backup that was killed does not stop clean-up for good. */
  clean_up_pauses: { id: string; held_until: number };

  /** In no backup itself: a site that was restored or moved has none of its own yet. */
  last_backup: { id: 1; made_at: number };

  /** Removed media, which stays in storage under its key until it is purged. */
  trash: {
    key: string;
    /** With `title`, the words by which an operator recognises it. */
    kind: string;
    title: string;
    size_bytes: number;
    trashed_at: number;
    purge_at: number;
    /** Set where it cannot be part of a mistaken mass deletion. */
    is_confirmed: Generated<Flag>;
    /** The lease of the process that is deleting it. */
    deleting_until: Generated<number>;
  };

  /** A mass deletion that waits for an operator. */
  clean_up_refusals: {
    step: 'sweep' | 'purge';
    file_count: number;
    size_bytes: number;
    /** How many files would be left. */
    used_count: number;
    created_at: number;
  };

  last_sweep: {
    id: 1;
    missing_count: number;
    /** JSON: the first few. */
    missing_keys: string;
    swept_at: number;
  };
}
