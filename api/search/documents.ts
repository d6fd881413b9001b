// What is searched of each type. The triggers of the search migration watch the same columns.
import { decodeHTML } from 'entities';
import type { Selectable } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { lookUp } from '../platform/lookup.ts';
import type { SearchType } from './schemas.ts';
import { cutTo } from './text/words.ts';

const BODY_LENGTH = 20_000;

export type Item = Pick<Selectable<Tables['search_entries']>, 'type' | 'item_id'>;

export interface Document {
  type: SearchType;
  id: string;
  title: string;
  /** A member's handle, which counts as a second title. */
  alias?: string;
  /** A program's author: searched like the body, but no part of an excerpt. */
  credit?: string | null;
  body: string;
  time: number;
}

const INLINE_TAG = /<\/?(?:a|b|i|u|s|em|strong|code|span|sub|sup)\b[^>]*>/g;

/** Stored HTML is our own renderer's or the sanitizer's, where "<" only ever opens a tag. */
const textOf = (html: string) => decodeHTML(html.replace(INLINE_TAG, '').replace(/<[^>]*>/g, ' '));

const SOURCES: Record<
  SearchType,
  { isHtml?: true; load(db: Database, ids: string[]): Promise<Omit<Document, 'type'>[]> }
> = {
  episode: {
    isHtml: true,
    load: (db, ids) =>
      db
        .selectFrom('episodes')
        .select(['id', 'title', 'description_html as body', 'sort_at as time'])
        .where('id', 'in', ids)
        .execute(),
  },
  program: {
    load: (db, ids) =>
      db
        .selectFrom('programs')
        .select(['id', 'title', 'author as credit', 'description as body', 'created_at as time'])
        .where('id', 'in', ids)
        .execute(),
  },
  user: {
    load: (db, ids) =>
      db
        .selectFrom('users')
        .select(['id', 'name as title', 'handle as alias', 'bio as body', 'created_at as time'])
        .where('id', 'in', ids)
        .execute(),
  },
  post: {
    isHtml: true,
    load: (db, ids) =>
      db
        .selectFrom('posts')
        .select(['id', 'title', 'body_html as body', 'created_at as time'])
        .where('id', 'in', ids)
        .execute(),
  },
};

export const idsOf = (items: Item[], type: SearchType) =>
  items.filter((item) => item.type === type).map((item) => item.item_id);

/** Those of the items that still exist, public or not. */
export async function loadDocuments(db: Database, items: Item[]): Promise<Document[]> {
  const documents: Document[] = [];
  for (const type of new Set(items.map((item) => item.type))) {
    const source = SOURCES[type];
    const rows = await lookUp(idsOf(items, type), (ids) => source.load(db, ids));
    for (const row of rows.values()) {
      const text = (source.isHtml ? textOf(row.body) : row.body).replace(/\s+/g, ' ').trim();
      documents.push({ ...row, type, body: cutTo(text, BODY_LENGTH) });
    }
  }
  return documents;
}
