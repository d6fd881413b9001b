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
}
