// All that differs between FTS5 and PostgreSQL's full-text index. Tokens hold no ASCII but letters
// and digits, so nothing that was typed can close a quote or act as an operator.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { dialectOf } from '../platform/database/dialect.ts';
import type { Database } from '../platform/database/index.ts';
import type { Condition, Rank } from './tokens.ts';

interface Engine {
  /** Makes the transaction the only one that writes to the index. */
  lock?: RawBuilder<unknown>;
  store(tokens: string[]): RawBuilder<string>;
  /** Takes a short step in joining the index's pieces, and gives whether there was one to take. */
  merge?: (trx: Database) => Promise<boolean>;
  matches(rank: Rank, index?: 'search_index' | 'spoken_index'): RawBuilder<SqlBool>;
  /** The row's place, for sorting. */
  place: RawBuilder<number>;
}

const allOf = (condition: Condition, and: string, spell: (term: Condition[number]) => string) =>
  `(${condition.map(spell).join(and)})`;

async function rowsChanged(trx: Database) {
  const { rows } = await sql<{ count: number }>`select total_changes() as count`.execute(trx);
  return rows[0]?.count ?? 0;
}

const sqlite: Engine = {
  store: (tokens) => sql`${tokens.join(' ')}`,
  async merge(trx) {
    const before = await rowsChanged(trx);
    await sql`insert into search_index (search_index, rank) values ('merge', 32)`.execute(trx);
    // The command itself counts as one change (sqlite.org/fts5.html#the_merge_command).
    return (await rowsChanged(trx)) - before > 1;
  },
  matches({ wanted, better }, index = 'search_index') {
    const conditions = [wanted, ...better].map((condition) =>
      allOf(condition, ' AND ', ({ text, isPrefix }) => `"${text}"${isPrefix ? '*' : ''}`),
    );
    return sql`${sql.table(index)} match ${conditions.join(' NOT ')}`;
  },
  place: sql`rowid`,
};

export function tsQueryOf({ wanted, better }: Rank) {
  const conditions = [wanted, ...better].map((condition) =>
    allOf(condition, ' & ', ({ text, isPrefix }) => `'${text}'${isPrefix ? ':*' : ''}`),
  );
  return sql`${conditions.join(' & !')}::tsquery`;
}

const postgres: Engine = {
  lock: sql`lock table search_entries in exclusive mode`,
  // Both casts take tokens as they are, with no parser or dictionary.
  store: (tokens) => sql`array_to_tsvector(string_to_array(${tokens.join(' ')}, ' '))`,
  matches: (rank) => sql`tokens @@ ${tsQueryOf(rank)}`,
  // The sum keeps the planner from walking the whole primary key in search of a rare word.
  place: sql`rowid + 0`,
};

export const engineOf = (db: Database) => ({ sqlite, postgres })[dialectOf(db)];
