import type { Compilable, CompiledQuery } from 'kysely';
import type { Viewer } from '../http/route.ts';
import { dialectOf } from './dialect.ts';
import type { Database } from './index.ts';

// No real value has a NUL.
const [ID, VIEWER_ID] = ['\0id', '\0viewer'];

/**
 * A look-up of one row that most requests make. Building its query costs more than running it, so
 * that is done once for each role. It may depend on nothing but the id, and the viewer's id and role.
 */
export function preparedLookUp<Row>(
  build: (db: Database, viewer: Viewer | null, id: string) => Compilable<Row>,
) {
  const queries = new Map<string, CompiledQuery<Row>>();

  return async (db: Database, viewer: Viewer | null, id: string): Promise<Row | undefined> => {
    const shape = `${dialectOf(db)} ${viewer?.role ?? 'guest'}`;
    const query =
      queries.get(shape) ?? build(db, viewer && { ...viewer, id: VIEWER_ID }, ID).compile();
    queries.set(shape, query);
    const parameters = query.parameters.map((value) =>
      value === ID ? id : value === VIEWER_ID ? viewer?.id : value,
    );
    return (await db.executeQuery<Row>({ ...query, parameters })).rows[0];
  };
}
