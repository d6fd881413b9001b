import { sql, type Kysely } from 'kysely';
import { dialectOf } from '../dialect.ts';

const SOURCES = [
  { type: 'program', table: 'programs', columns: ['title', 'author', 'description'] },
  { type: 'user', table: 'users', columns: ['name', 'handle', 'bio'] },
  { type: 'post', table: 'posts', columns: ['title', 'body_html'] },
  { type: 'episode', table: 'episodes', columns: ['title', 'description_html', 'published_at'] },
];

const NOTE = 'insert into search_changes (type, item_id)';

const ENTRIES = `
  create table search_entries (
    place bigint primary key,
    type text not null,
    item_id text not null,
    unique (type, item_id)
  )`;

const DIALECTS = {
  sqlite: {
    setup: [
      'create table search_changes (id integer primary key, type text not null, item_id text not null)',
      // Tokens arrive folded and without punctuation, so this tokenizer only splits at spaces.
      // Their first letter names a field, so the prefixes are of one to three letters.
      `create virtual table search_index using fts5(
        tokens, tokenize = 'ascii', prefix = '2 3 4', detail = none, content = '', contentless_delete = 1
      )`,
    ],
    note: (type: string, row: string) => `begin ${NOTE} values ('${type}', ${row}.id); end`,
  },
  postgres: {
    setup: [
      `create table search_changes (
        id bigint generated always as identity primary key, type text not null, item_id text not null
      )`,
      'create table search_index (rowid bigint primary key, tokens tsvector not null)',
      // Every search would have to read through a list of pending entries.
      'create index search_index_by_token on search_index using gin (tokens) with (fastupdate = off)',
      `create function note_search_change() returns trigger language plpgsql as $$
        begin ${NOTE} values (tg_argv[0], coalesce(new.id, old.id)); return null; end
      $$`,
    ],
    note: (type: string) => `execute function note_search_change('${type}')`,
  },
};

export async function up(db: Kysely<unknown>) {
  const { setup, note } = DIALECTS[dialectOf(db)];
  const watching = SOURCES.flatMap(({ type, table, columns }) => {
    const differs = columns.map((column) => `old.${column} is distinct from new.${column}`);
    return [
      `create trigger search_${type}_added after insert on ${table}
        for each row ${note(type, 'new')}`,
      `create trigger search_${type}_changed after update of ${columns.join(', ')} on ${table}
        for each row when (${differs.join(' or ')}) ${note(type, 'new')}`,
      `create trigger search_${type}_removed after delete on ${table}
        for each row ${note(type, 'old')}`,
      `${NOTE} select '${type}', id from ${table}`,
    ];
  });
  for (const statement of [ENTRIES, ...setup, ...watching]) await sql.raw(statement).execute(db);
}
