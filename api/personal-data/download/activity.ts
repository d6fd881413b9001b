// What the member has done. Others' things are named only while they are public.
import { usersById, type User } from '../../accounts/index.ts';
import { episodesById } from '../../episodes/index.ts';
import type { Platform } from '../../platform/index.ts';
import { programsById } from '../../programs/index.ts';
import { inBatches, rowsOf, type Section } from './section.ts';

const person = (id: string, user?: User) => ({ id, user_id: user?.user_id, name: user?.name });

async function* withEpisodes<Row extends { episode_id: string }>(
  platform: Platform,
  batches: AsyncIterable<Row[]>,
) {
  for await (const rows of batches) {
    const ids = rows.map((row) => row.episode_id);
    const episodes = await episodesById(platform, null, ids);
    for (const { episode_id: id, ...row } of rows) {
      yield { ...row, episode: { id, title: episodes.get(id)?.title } };
    }
  }
}

export const comments: Section = (platform, viewer) => {
  const mine = platform.db
    .selectFrom('comments')
    .select(['id', 'episode_id', 'parent_id', 'body', 'at_seconds', 'created_at'])
    .where('author_id', '=', viewer.id);
  return withEpisodes(platform, inBatches(mine, 'comments'));
};

export const likes: Section = (platform, viewer) => {
  const mine = platform.db
    .selectFrom('likes')
    .select(['id', 'episode_id', 'created_at'])
    .where('user_id', '=', viewer.id);
  return withEpisodes(platform, inBatches(mine, 'likes'));
};

export const positions: Section = async function* (platform, viewer) {
  const mine = platform.db
    .selectFrom('positions')
    .select(['id', 'episode_id', 'position_seconds', 'is_played', 'listened_at'])
    .where('user_id', '=', viewer.id);
  for await (const row of withEpisodes(platform, inBatches(mine, 'positions'))) {
    yield { ...row, is_played: row.is_played === 1 };
  }
};

export const queue: Section = (platform, viewer) => {
  const mine = platform.db
    .selectFrom('queue_entries')
    .select(['id', 'episode_id', 'rank', 'changed_at'])
    .where('user_id', '=', viewer.id);
  return withEpisodes(platform, inBatches(mine, 'queue_entries'));
};

export const follows: Section = async function* (platform, viewer) {
  const mine = platform.db
    .selectFrom('follows')
    .select(['id', 'user_id', 'program_id', 'created_at'])
    .where('follower_id', '=', viewer.id);
  for await (const rows of inBatches(mine, 'follows')) {
    const ids = rows.map((row) => row.user_id ?? row.program_id);
    const users = await usersById(platform.db, ids);
    const programs = await programsById(platform, null, ids);
    for (const { user_id, program_id: id, ...row } of rows) {
      if (user_id) yield { ...row, member: person(user_id, users.get(user_id)) };
      if (id) yield { ...row, program: { id, title: programs.get(id)?.title } };
    }
  }
};

export const blocks: Section = async function* ({ db }, viewer) {
  const mine = db
    .selectFrom('blocks')
    .select(['id', 'blocked_id', 'created_at'])
    .where('blocker_id', '=', viewer.id);
  for await (const rows of inBatches(mine, 'blocks')) {
    const ids = rows.map((row) => row.blocked_id);
    const users = await usersById(db, ids);
    for (const { blocked_id, ...row } of rows) {
      yield { ...row, member: person(blocked_id, users.get(blocked_id)) };
    }
  }
};

export const reports: Section = ({ db }, viewer) =>
  rowsOf(
    db
      .selectFrom('reports')
      .select(['id', 'target_type', 'target_id', 'reason', 'note', 'created_at', 'closed_at'])
      .where('reporter_id', '=', viewer.id),
    'reports',
  );

/** What admins did to the member's account and words. */
export const moderation: Section = ({ db }, viewer) =>
  rowsOf(
    db
      .selectFrom('admin_actions')
      .select(['id', 'kind', 'title', 'detail', 'created_at'])
      .where('member_id', '=', viewer.id),
    'admin_actions',
  );

/** What the member did as an admin, without whom it was about. */
export const administration: Section = ({ db }, viewer) =>
  rowsOf(
    db
      .selectFrom('admin_actions')
      .select(['id', 'kind', 'created_at'])
      .where('admin_id', '=', viewer.id),
    'admin_actions',
  );
