// Lists that can be sorted and searched. Like `paginate`, they page by a row's place.
import { z } from '@hono/zod-openapi';
import { sql, type Expression, type SelectQueryBuilder } from 'kysely';
import { oneLine } from './fields.ts';
import { pageOf, pageQuery, type Page } from './pagination.ts';
import { Problem } from './problem.ts';

export interface TablePage<Item> extends Page<Item> {
  total: number;
}

/** What a column sorts by. It is never null, since nulls compare with nothing. */
export interface Sort {
  key: Expression<unknown>;
  type: 'number' | 'text';
}

const refOf = (column: string | Expression<unknown>) =>
  typeof column === 'string' ? sql.ref(column) : column;

export const byNumber = (column: string | Expression<unknown>): Sort => ({
  key: refOf(column),
  type: 'number',
});

export const byText = (column: string | Expression<unknown>): Sort => ({
  key: sql`lower(${refOf(column)})`,
  type: 'text',
});

/** The first of the sorts is the default. */
export const tableQuery = <const Name extends string>(sorts: [Name, ...Name[]]) =>
  pageQuery.extend({
    cursor: z.string().max(4000).optional(),
    q: z.string().overwrite(oneLine).max(200).optional().describe('Words that a row must hold.'),
    sort: z.enum(sorts).default(sorts[0]),
    order: z.enum(['asc', 'desc']).default('desc'),
  });

export type TableQuery<Name extends string> = z.output<ReturnType<typeof tableQuery<Name>>>;

export const tableOf = <Item extends z.ZodType>(item: Item) =>
  pageOf(item).extend({ total: z.int().describe('The rows that match, on all pages.') });

interface Table<Name extends string> {
  /** The unique column that orders rows with equal keys. */
  id: string;
  sorts: Record<Name, Sort>;
  /** The text columns that `q` looks in. */
  searched: string[];
}

const storableText = z.string().refine((text) => text.isWellFormed() && !text.includes('\0'));

function readCursor(cursor: string, name: string, { type }: Sort) {
  const key = type === 'text' ? storableText : z.number();
  const schema = z.tuple([z.literal(name), z.enum(['after', 'before']), key, storableText]);
  try {
    const [, way, value, id] = schema.parse(
      JSON.parse(Buffer.from(cursor, 'base64url').toString()),
    );
    return { way, value, id };
  } catch {
    const message = 'This cursor is not from this list and sort. Start again without it.';
    throw new Problem(422, message, { errors: { cursor: [message] } });
  }
}

function holdsWord(columns: string[], word: string) {
  const pattern = `%${word.replace(/[!%_]/g, '!$&')}%`;
  const tests = columns.map(
    (column) => sql`lower(${sql.ref(column)}) like lower(${pattern}) escape '!'`,
  );
  return sql<boolean>`(${sql.join(tests, sql` or `)})`;
}

/** One page of a table. The query must not group, order or limit its rows. */
export async function tablePage<Db, From extends keyof Db, Row, Name extends string>(
  query: SelectQueryBuilder<Db, From, Row>,
  table: Table<Name>,
  { q = '', sort: name, order, limit, cursor }: TableQuery<NoInfer<Name>>,
): Promise<TablePage<Row>> {
  const sort = table.sorts[name];
  const id = sql.ref(table.id);
  const from = cursor ? readCursor(cursor, name, sort) : undefined;
  const backwards = from?.way === 'before';
  const direction = (order === 'asc') === backwards ? 'desc' : 'asc';

  const words = q.split(/\s+/).filter(Boolean);
  const matching = words.reduce((rows, word) => rows.where(holdsWord(table.searched, word)), query);
  const [counted] = (await matching
    .clearSelect()
    .select(sql`count(*)`.as('total'))
    .execute()) as unknown as { total: number }[];

  // Left to itself, PostgreSQL takes the value as the column's type, which it may not fit.
  const value = sort.type === 'text' ? from?.value : sql`cast(${from?.value} as numeric)`;
  const beyond = sql<boolean>`(${sort.key}, ${id}) ${sql.raw(direction === 'asc' ? '>' : '<')} (${value}, ${from?.id})`;
  const found = (await (from ? matching.where(beyond) : matching)
    .select([sql`${sort.key}`.as('sort_key'), id.as('sort_id')])
    .orderBy(sql`sort_key`, direction)
    .orderBy(id, direction)
    .limit(limit + 1)
    .execute()) as unknown as (Row & { sort_key: unknown; sort_id: string })[];

  const hasMore = found.length > limit;
  const rows = backwards ? found.slice(0, limit).reverse() : found.slice(0, limit);
  function cursorAt(way: 'after' | 'before') {
    const row = rows.at(way === 'after' ? -1 : 0);
    if (!row) return null;
    const key = sort.type === 'number' ? Number(row.sort_key) : row.sort_key;
    return Buffer.from(JSON.stringify([name, way, key, row.sort_id])).toString('base64url');
  }
  return {
    data: rows,
    total: counted?.total ?? 0,
    next_cursor: backwards || hasMore ? cursorAt('after') : null,
    previous_cursor: (backwards ? hasMore : from) ? cursorAt('before') : null,
  };
}
