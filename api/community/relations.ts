// Following and blocking.
import { requirePublicUser } from '../accounts/index.ts';
import { notify } from '../notifications/index.ts';
import type { Database } from '../platform/database/index.ts';
import { invalid, notFound, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import { visibleTo } from '../programs/index.ts';
import { changeActivity } from '../site/index.ts';
import { isBlockedBy, requireUnblocked } from './blocks.ts';
import { creatorsOf } from './creators.ts';
import type { Relation, RelationBody } from './schemas.ts';

type Target = Pick<Relation, 'target_id' | 'target_type'>;

const KINDS = {
  user: { table: 'users', column: 'user_id' },
  program: { table: 'programs', column: 'program_id' },
} as const;

/** Gives the target with its id in place of a handle. */
async function requireTarget(db: Database, viewer: Viewer, asked: Target) {
  const { target_type } = asked;
  const found = await (target_type === 'user'
    ? requirePublicUser(db, asked.target_id)
    : db
        .selectFrom('programs')
        .select(['id', 'follower_count'])
        .where('id', '=', asked.target_id)
        .where(visibleTo(viewer))
        .executeTakeFirst());
  if (!found) throw notFound('program');
  return { target_type, target_id: found.id, follower_count: found.follower_count };
}

export async function getRelation(db: Database, viewer: Viewer, asked: Target): Promise<Relation> {
  const target = await requireTarget(db, viewer, asked);
  const follow = await db
    .selectFrom('follows')
    .select('id')
    .where('follower_id', '=', viewer.id)
    .where(KINDS[target.target_type].column, '=', target.target_id)
    .executeTakeFirst();
  const is_blocked = await isBlockedBy(db, target.target_id, [viewer.id]);
  return { ...target, is_followed: follow !== undefined, is_blocked };
}

async function moveCount(trx: Database, { target_type, target_id }: Target, by: number) {
  await trx
    .updateTable(KINDS[target_type].table)
    .set((eb) => ({ follower_count: eb('follower_count', '+', by) }))
    .where('id', '=', target_id)
    .execute();
}

async function follow(trx: Database, viewer: Viewer, target: Target) {
  const { target_id, target_type } = target;
  const programId = target_type === 'program' ? target_id : undefined;
  const people = programId ? await creatorsOf(trx, { program_id: programId }) : [target_id];
  await requireUnblocked(trx, viewer, people, `follow this ${programId ? 'program' : 'member'}`);
  if (await isBlockedBy(trx, target_id, [viewer.id])) {
    throw new Problem(409, 'You have blocked this member. Unblock them first.');
  }
  const added = await trx
    .insertInto('follows')
    .values({
      id: newId(),
      follower_id: viewer.id,
      [KINDS[target_type].column]: target_id,
      created_at: Date.now(),
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!added) return;
  await moveCount(trx, target, 1);
  await notify(trx, viewer.id, people, { kind: 'follower', programId });
}

async function unfollow(trx: Database, followerId: string, target: Target) {
  const removed = await trx
    .deleteFrom('follows')
    .where('follower_id', '=', followerId)
    .where(KINDS[target.target_type].column, '=', target.target_id)
    .returning('id')
    .executeTakeFirst();
  if (removed) await moveCount(trx, target, -1);
}

/** It also ends their following of each other, and the blocked one's of the blocker's programs. */
async function block(trx: Database, viewer: Viewer, target: Target) {
  const blocked_id = target.target_id;
  await trx
    .insertInto('blocks')
    .values({ id: newId(), blocker_id: viewer.id, blocked_id, created_at: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await unfollow(trx, viewer.id, target);
  await unfollow(trx, blocked_id, { target_type: 'user', target_id: viewer.id });
  const owned = await trx
    .selectFrom('program_members')
    .select('program_id')
    .where((eb) => eb.and({ user_id: viewer.id, role: 'owner' }))
    .execute();
  for (const { program_id } of owned) {
    await unfollow(trx, blocked_id, { target_type: 'program', target_id: program_id });
  }
}

export const addRelation = (db: Database, viewer: Viewer, asked: RelationBody) =>
  changeActivity(db, async (trx) => {
    const { relation_type } = asked;
    const target = await requireTarget(trx, viewer, asked);
    if (target.target_id === viewer.id) {
      throw invalid('target_id', `You cannot ${relation_type} yourself.`);
    }
    if (relation_type === 'follow') await follow(trx, viewer, target);
    else if (target.target_type === 'user') await block(trx, viewer, target);
    else throw invalid('target_type', 'Only a member can be blocked.');
    return getRelation(trx, viewer, target);
  });

export const removeRelation = (db: Database, viewer: Viewer, asked: RelationBody) =>
  changeActivity(db, async (trx) => {
    const target = await requireTarget(trx, viewer, asked);
    const pair = { blocker_id: viewer.id, blocked_id: target.target_id };
    if (asked.relation_type === 'follow') await unfollow(trx, viewer.id, target);
    else
      await trx
        .deleteFrom('blocks')
        .where((eb) => eb.and(pair))
        .execute();
    return getRelation(trx, viewer, target);
  });
