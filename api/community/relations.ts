// Following and blocking.
import { requirePublicUser, requireUser } from '../accounts/index.ts';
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
async function requireTarget(db: Database, viewer: Viewer, asked: Target): Promise<Target> {
  const { target_type } = asked;
  const found = await (target_type === 'user'
    ? requirePublicUser(db, asked.target_id)
    : db
        .selectFrom('programs')
        .select('id')
        .where('id', '=', asked.target_id)
        .where(visibleTo(viewer))
        .executeTakeFirst());
  if (!found) throw notFound('program');
  return { target_type, target_id: found.id };
}

function requireFittingType({ relation_type, target_type }: RelationBody) {
  if (relation_type === 'block' && target_type !== 'user') {
    throw invalid('target_type', 'Only a member can be blocked.');
  }
}

async function relationTo(db: Database, viewer: Viewer, target: Target): Promise<Relation> {
  const { table, column } = KINDS[target.target_type];
  const { follower_count } = await db
    .selectFrom(table)
    .select('follower_count')
    .where('id', '=', target.target_id)
    .executeTakeFirstOrThrow();
  const follow = await db
    .selectFrom('follows')
    .select('id')
    .where('follower_id', '=', viewer.id)
    .where(column, '=', target.target_id)
    .executeTakeFirst();
  const is_blocked = await isBlockedBy(db, target.target_id, [viewer.id]);
  return { ...target, follower_count, is_followed: follow !== undefined, is_blocked };
}

export const getRelation = async (db: Database, viewer: Viewer, asked: Target) =>
  relationTo(db, viewer, await requireTarget(db, viewer, asked));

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
  return removed !== undefined;
}

/** Nobody follows a program whose owner has blocked them. Call it when the owner changes. */
export async function dropBlockedFollowers(trx: Database, program_id: string) {
  const blocked = trx
    .selectFrom('blocks')
    .innerJoin('program_members', 'program_members.user_id', 'blocks.blocker_id')
    .select('blocked_id')
    .where((eb) => eb.and({ program_id, role: 'owner' }));
  const { length } = await trx
    .deleteFrom('follows')
    .where('program_id', '=', program_id)
    .where('follower_id', 'in', blocked)
    .returning('id')
    .execute();
  if (length > 0) await moveCount(trx, { target_type: 'program', target_id: program_id }, -length);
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
  for (const { program_id } of owned) await dropBlockedFollowers(trx, program_id);
}

async function unblock(trx: Database, blocker_id: string, target: Target) {
  const { numDeletedRows } = await trx
    .deleteFrom('blocks')
    .where((eb) => eb.and({ blocker_id, blocked_id: target.target_id }))
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}

export const addRelation = (db: Database, viewer: Viewer, asked: RelationBody) =>
  changeActivity(db, async (trx) => {
    requireFittingType(asked);
    const target = await requireTarget(trx, viewer, asked);
    if (target.target_id === viewer.id) {
      throw invalid('target_id', `You cannot ${asked.relation_type} yourself.`);
    }
    await { follow, block }[asked.relation_type](trx, viewer, target);
    return relationTo(trx, viewer, target);
  });

/** It works on a hidden target too, but only for a member who has something there to end. */
export const removeRelation = (db: Database, viewer: Viewer, asked: RelationBody) =>
  changeActivity(db, async (trx) => {
    requireFittingType(asked);
    const { target_type, target_id: named } = asked;
    const target_id = target_type === 'user' ? (await requireUser(trx, named)).id : named;
    const target = { target_type, target_id };
    const end = asked.relation_type === 'follow' ? unfollow : unblock;
    if (!(await end(trx, viewer.id, target))) await requireTarget(trx, viewer, target);
    return relationTo(trx, viewer, target);
  });
