import { sql, type Expression, type SelectQueryBuilder } from 'kysely';
import { readCursor, type PageQuery } from '../platform/http/pagination.ts';

/**
 * A page of one source's rows, none dated ahead, from the index of its column, the time and the id.
 * The source is named twice, because with `author_id = ?` the order needs no such index, and the
 * site's newest rows may be walked instead: all of them, for each member who has published nothing.
 */
export function indexRange<Db, From extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, From, Row>,
  [column, time]: [string, string],
  source: Expression<string>,
  { limit, cursor }: PageQuery,
) {
  const from = readCursor(cursor);
  const backwards = from?.direction === 'newer';
  const end = { key: Date.now() + 1, id: '' };
  const upper = from && !backwards && from.key < end.key ? from : end;

  const row = sql`(${sql.ref(time)}, id)`;
  const place = ({ key, id }: typeof end) => sql`(${key}, ${id})`;
  return [column, time, 'id']
    .reduce(
      (ordered, name) => ordered.orderBy(sql.ref(name), backwards ? 'asc' : 'desc'),
      backwards ? query.where(row, '>', place(from)) : query,
    )
    .where(sql.ref(column), 'in', [source, source])
    .where(row, '<', place(upper))
    .limit(limit);
}
