// What has become of reported things, and who answers for each.
import type { Report } from '../../community/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { lookUp } from '../../platform/lookup.ts';

export interface Target {
  id: string;
  author_id: string | null;
  status?: string;
}

const FIND: Record<Report['target_type'], (db: Database, ids: string[]) => Promise<Target[]>> = {
  user: (db, ids) =>
    db.selectFrom('users').select(['id', 'id as author_id']).where('id', 'in', ids).execute(),
  post: (db, ids) =>
    db.selectFrom('posts').select(['id', 'author_id']).where('id', 'in', ids).execute(),
  episode: (db, ids) =>
    db.selectFrom('episodes').select(['id', 'author_id']).where('id', 'in', ids).execute(),
  // A removed comment stays, with no author, while replies hang from it.
  comment: (db, ids) =>
    db
      .selectFrom('comments')
      .select(['id', 'author_id'])
      .where('id', 'in', ids)
      .where('author_id', 'is not', null)
      .execute(),
  program: (db, ids) =>
    db
      .selectFrom('programs')
      .leftJoin('program_members as team', (join) =>
        join.onRef('team.program_id', '=', 'programs.id').on('team.role', '=', 'owner'),
      )
      .select(['id', 'team.user_id as author_id', 'status'])
      .where('id', 'in', ids)
      .execute(),
};

/** By id. What has been deleted is left out. */
export async function findTargets(
  db: Database,
  reports: Pick<Report, 'target_type' | 'target_id'>[],
) {
  const targets = new Map<string, Target>();
  for (const [type, find] of Object.entries(FIND)) {
    const ids = reports.map(({ target_type, target_id }) =>
      target_type === type ? target_id : null,
    );
    for (const [id, target] of await lookUp(ids, (wanted) => find(db, wanted)))
      targets.set(id, target);
  }
  return targets;
}
