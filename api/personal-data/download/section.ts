import { setImmediate } from 'node:timers/promises';
import { sql, type SelectQueryBuilder } from 'kysely';
import type { Tables } from '../../platform/database/schema.ts';
import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
import { isoTime } from '../../platform/units.ts';

const BATCH_SIZE = 500;

/** One list of the download. It names its columns, so that a new one never gets out unasked. */
export type Section = (platform: Platform, viewer: Viewer) => AsyncIterable<object>;

/** All the rows, oldest first, without holding more than a batch or keeping others waiting. */
export async function* inBatches<Db, From extends keyof Db, Row extends { id: string }>(
  query: SelectQueryBuilder<Db, From, Row>,
  table: keyof Tables,
): AsyncGenerator<Row[]> {
  const id = sql.ref<string>(`${table}.id`);
  for (let last: string | undefined = ''; last !== undefined; await setImmediate()) {
    const rows: Row[] = await query.where(id, '>', last).orderBy(id).limit(BATCH_SIZE).execute();
    yield rows;
    last = rows[BATCH_SIZE - 1]?.id;
  }
}

/** The same, one row at a time. */
export async function* rowsOf<Db, From extends keyof Db, Row extends { id: string }>(
  query: SelectQueryBuilder<Db, From, Row>,
  table: keyof Tables,
) {
  for await (const rows of inBatches(query, table)) yield* rows;
}

const readableTimes = (key: string, value: unknown) =>
  key.endsWith('_at') && typeof value === 'number' ? isoTime(value) : value;

/** A JSON array, with its times in ISO 8601. */
export async function* jsonList(items: AsyncIterable<object>) {
  let separator = '';
  yield '[';
  for await (const item of items) {
    yield `${separator}\n${JSON.stringify(item, readableTimes, 2)}`.replaceAll('\n', '\n  ');
    separator = ',';
  }
  yield '\n]\n';
}
