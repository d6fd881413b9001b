import type { Generated } from 'kysely';

interface Item {
  type: 'episode' | 'program' | 'user' | 'post';
  item_id: string;
}

export interface SearchTables {
  /** Written by triggers. An item may be noted twice, so that no writer waits for the indexer. */
  search_changes: Item & { id: Generated<number> };
  search_entries: Item & { place: number };
  /** FTS5 on SQLite, a tsvector on PostgreSQL. `rowid` is an entry's place. */
  search_index: { rowid: number | bigint; tokens: string };
  /** `file_id` is null once the transcript is outdated, until its passages have been removed. */
  spoken_transcripts: { place: number; episode_id: string; file_id: string | null };
  spoken_passages: {
    place: number;
    paragraph: number;
    speaker: string | null;
    text: string;
    /** JSON: pairs of an offset in the text and its second. */
    timings: string;
  };
  /** `rowid` is a passage's place. */
  spoken_index: { rowid: number | bigint; tokens: string };
}
