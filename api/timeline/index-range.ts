import { sql, type Expression, type SelectQueryBuilder } from 'kysely';
import { readCursor, type PageQuery } from '../platform/http/pagination.ts';

/**
 * A page of the rows that start with `prefix`, none dated ahead, from the index of these columns.
 * Its last two are a time and an id. The condition is a range over the whole index, because with
 * `author_id = ?` both databases may walk the site's newest rows instead: all of them, for each
 * member who has published nothing.
 */
export function indexRange<Db, From extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, From, Row>,
  columns: string[],
  prefix: Expression<string>[],
  { limit, cursor }: PageQuery,
) {
  const from = readCursor(cursor);
  const backwards = from?.direction === 'newer';
  const start = { key: Number.MIN_SAFE_INTEGER, id: '' };
  const end = { key: Date.now() + 1, id: '' };
  const lower = backwards ? from : start;
  const upper = from && !backwards && from.key < end.key ? from : end;

  const refs = columns.map((column) => sql.ref(column));
  const row = sql`(${sql.join(refs)})`;
  const place = ({ key, id }: typeof start) => sql`(${sql.join(prefix)}, ${key}, ${id})`;
  return refs
    .reduce((ordered, ref) => ordered.orderBy(ref, backwards ? 'asc' : 'desc'), query)
    .where(row, '>', place(lower))
    .where(row, '<', place(upper))
    .limit(sql.lit(limit));
}
