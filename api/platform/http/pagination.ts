import { z } from '@hono/zod-openapi';
import { sql, type SelectQueryBuilder } from 'kysely';
import type { Tables } from '../database/schema.ts';
import { integer } from './fields.ts';

const CURSOR = /^(older|newer)_(-?\d{1,16})_([0-9a-z]{1,40})$/;

export const pageQuery = z.object({
  limit: integer(1, Number.MAX_SAFE_INTEGER)
    .transform((limit) => Math.min(limit, 100))
    .default(20)
    .describe('At most 100.'),
  cursor: z.string().regex(CURSOR).optional(),
});

export type PageQuery = z.output<typeof pageQuery>;

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
  previous_cursor: string | null;
}

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({
    data: z.array(item),
    next_cursor: z.string().nullable(),
    previous_cursor: z.string().nullable(),
  });

type SortKey =
  | `${keyof Tables | 'listed'}.created_at`
  | 'episodes.sort_at'
  | 'broadcasts.started_at'
  | 'timeline.at';

export function readCursor(cursor = '') {
  const [, direction, key, id = ''] = CURSOR.exec(cursor) ?? [];
  return direction ? { direction, key: Number(key), id } : undefined;
}

/**
 * One page, newest first. A cursor names a row's place, not an offset, so a deep page costs no
 * more than the first and rows that arrive meanwhile shift nothing.
 */
export async function paginate<Db, From extends keyof Db, Row extends { id: string }, Item>(
  query: SelectQueryBuilder<Db, From, Row>,
  sortKey: SortKey,
  { limit, cursor }: PageQuery,
  present: (row: Row) => Item,
): Promise<Page<Item>> {
  const { direction, key: fromKey, id: fromId } = readCursor(cursor) ?? {};
  const backwards = direction === 'newer';
  const key = sql.ref<number>(sortKey);
  const id = sql.ref(sortKey.replace(/\w+$/, 'id'));
  const order = backwards ? 'asc' : 'desc';

  const beyond = sql<boolean>`(${key}, ${id}) ${sql.raw(backwards ? '>' : '<')} (${fromKey}, ${fromId})`;
  const found = (await (direction ? query.where(beyond) : query)
    .select(key.as('sort_key'))
    .orderBy(key, order)
    .orderBy(id, order)
    .limit(limit + 1)
    .execute()) as unknown as (Row & { sort_key: number })[];

  const hasMore = found.length > limit;
  const rows = backwards ? found.slice(0, limit).reverse() : found.slice(0, limit);
  const cursorAt = (way: string, row = rows.at(way === 'older' ? -1 : 0)) =>
    row ? `${way}_${row.sort_key}_${row.id}` : null;
  return {
    data: rows.map(present),
    next_cursor: backwards || hasMore ? cursorAt('older') : null,
    previous_cursor: (backwards ? hasMore : direction) ? cursorAt('newer') : null,
  };
}

/** The page with each row made into an item. A row that gives none is left out. */
export const mapPage = <Row, Item>(
  page: Page<Row>,
  present: (row: Row) => Item | undefined,
): Page<Item> => ({ ...page, data: page.data.map(present).filter((item) => item !== undefined) });
