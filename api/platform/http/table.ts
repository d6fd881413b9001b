// Lists that can be sorted and searched. Like `paginate`, they page by a row's place.
import { z } from '@hono/zod-openapi';
import { sql, type Expression, type SelectQueryBuilder } from 'kysely';
import type { Database } from '../database/index.ts';
import { lookUp } from '../lookup.ts';
import { oneLine } from './fields.ts';
import { pageOf, pageQuery, type Page } from './pagination.ts';
import { invalid } from './problem.ts';

export interface TablePage<Item> extends Page<Item> {
  total: number;
}

/** What a column sorts by. It is never null, since nulls compare with nothing. */
export interface Sort {
  key: Expression<unknown>;
  type: 'whole number' | 'text';
  /** It is worked out anew wherever a query names it, at a cost. */
  isCostly?: boolean;
}

const refOf = (column: string | Expression<unknown>) =>
  typeof column === 'string' ? sql.ref(column) : column;

/** Text that is stored in lower case, which spares lowering it in every row. */
export const lowered = (column: string) => sql.ref<string>(column);

/** A column's name, or `lowered` of it. */
type Text = string | Expression<string>;

const inLowerCase = (text: Text) =>
  typeof text === 'string' ? sql`lower(${sql.ref(text)})` : text;

export const byNumber = (column: string | Expression<unknown>): Sort => ({
  key: refOf(column),
  type: 'whole number',
});

/** By a subquery that gives a whole number. */
export const byTotal = (key: Expression<unknown>): Sort => ({ ...byNumber(key), isCostly: true });

export const byText = (text: Text): Sort => ({ key: inLowerCase(text), type: 'text' });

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
  searched: Text[];
}

interface Rows<Shown> {
  /** All that pass the filters. Each may be read, so it joins only what sorts and searches need. */
  matching: Expression<object> & { isSelectQueryBuilder: true };
  /** The columns to show, with no filter. It is asked for the page's rows alone. */
  shown: Shown;
  /** How many match when nothing is searched for, if that is known without counting. */
  total?: Expression<unknown>;
}

interface Place {
  sort_key: unknown;
  sort_id: string;
}

/** With so many, following the sort's index fills a page sooner than keeping them all. */
const MANY_MATCHES = 5000;

const storableText = z.string().refine((text) => text.isWellFormed() && !text.includes('\0'));

function readCursor(cursor: string, name: string, { type }: Sort) {
  const key = type === 'text' ? storableText : z.int();
  const schema = z.tuple([z.literal(name), z.enum(['after', 'before']), key, storableText]);
  try {
    const [, way, value, id] = schema.parse(
      JSON.parse(Buffer.from(cursor, 'base64url').toString()),
    );
    return { way, value, id };
  } catch {
    throw invalid('cursor', 'This cursor is not from this list and sort. Start again without it.');
  }
}

function holdsWord(texts: Text[], word: string) {
  const pattern = `%${word.replace(/[!%_]/g, '!$&')}%`;
  const tests = texts.map((text) => sql`${inLowerCase(text)} like lower(${pattern}) escape '!'`);
  return sql<boolean>`(${sql.join(tests, sql` or `)})`;
}

/** One page of a table. Neither query may group, order or limit its rows. */
export async function tablePage<
  Db,
  From extends keyof Db,
  Row extends { id: string },
  Name extends string,
>(
  db: Database,
  { matching, shown, total }: Rows<SelectQueryBuilder<Db, From, Row>>,
  table: Table<Name>,
  { q = '', sort: name, order, limit, cursor }: TableQuery<NoInfer<Name>>,
): Promise<TablePage<Row>> {
  const sort = table.sorts[name];
  const id = sql.ref<string>(table.id);
  const from = cursor ? readCursor(cursor, name, sort) : undefined;
  const backwards = from?.way === 'before';
  const ascends = (order === 'asc') !== backwards;

  const words = q.split(/\s+/).filter(Boolean);
  const places = words
    .reduce(
      (rows, word) => rows.where(holdsWord(table.searched, word)),
      matching as SelectQueryBuilder<Db, From, object>,
    )
    .clearSelect()
    .select([sql`${sort.key}`.as('sort_key'), id.as('sort_id')]);
  const counted = (words.length === 0 && total) || sql`(select count(*) as total from places)`;

  // Left to itself, PostgreSQL takes the value as the column's type, which it may not fit.
  const value = sort.type === 'text' ? from?.value : sql`cast(${from?.value} as bigint)`;
  const beyond = sql`(sort_key, sort_id) ${sql.raw(ascends ? '>' : '<')} (${value}, ${from?.id})`;
  const inOrder = sql.raw(
    `order by ${ascends ? 'sort_key, sort_id' : 'sort_key desc, sort_id desc'}`,
  );

  async function find(source: Expression<unknown>, keeping: 'materialized' | 'not materialized') {
    const { rows } = await sql<{ total: number } & (Place | { sort_id: null })>`select * from (
      with places as ${sql.raw(keeping)} ${source}
      select * from ${counted} as counted left join (
        select * from places where ${from ? beyond : sql`true`}
        ${inOrder} limit ${sql.lit(limit + 1)}
      ) as page on true
    ) as answer ${inOrder}`.execute(db);
    return { total: rows[0]?.total ?? 0, places: rows.filter((row) => row.sort_id !== null) };
  }
  // A search or a costly key reads each row once, and keeps its place for both count and page.
  const kept = words.length > 0 ? await find(places.limit(MANY_MATCHES), 'materialized') : null;
  const found =
    kept && kept.total < MANY_MATCHES
      ? kept
      : await find(places, sort.isCostly ? 'materialized' : 'not materialized');

  const hasMore = found.places.length > limit;
  const page = found.places.slice(0, limit);
  if (backwards) page.reverse();
  const ids = page.map(({ sort_id }) => sort_id);
  const rows = await lookUp(ids, (wanted) => shown.where(id, 'in', wanted).execute());

  function cursorAt(way: 'after' | 'before') {
    const place = page.at(way === 'after' ? -1 : 0);
    if (!place) return null;
    const parts = [name, way, place.sort_key, place.sort_id];
    return Buffer.from(JSON.stringify(parts)).toString('base64url');
  }
  return {
    data: ids.flatMap((each) => rows.get(each) ?? []),
    total: found.total,
    next_cursor: backwards || hasMore ? cursorAt('after') : null,
    previous_cursor: (backwards ? hasMore : from) ? cursorAt('before') : null,
  };
}
