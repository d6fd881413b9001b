import { sql } from 'kysely';
import type { Episodes, Making, Programs } from './catalogue.ts';
import { insertRows } from './rows.ts';

interface Crowd {
  memberIds: string[];
  programs: Programs;
  episodes: Episodes;
}

const stamped = ({ chance }: Making, since?: number) => {
  const created_at = chance.timeSince(since);
  return { id: chance.idAt(created_at), created_at };
};

/** A fifth of all members follow the flagship, and a tenth its host. */
export async function addFollows(making: Making, { memberIds, programs }: Crowd) {
  const { db, chance, founders } = making;
  const [flagship, ...others] = programs;
  const follows = [founders.listener.id, ...memberIds].flatMap((follower_id, index) => {
    const followed = chance.distinct(index === 0 ? 50 : 5, () => chance.pick(others));
    if (index % 5 === 0) followed.push(flagship);
    return [
      ...followed.map(({ program_id }) => ({ program_id, user_id: null })),
      ...(index % 10 === 0 ? [{ program_id: null, user_id: founders.host.id }] : []),
    ].map((target) => ({ ...stamped(making), follower_id, ...target }));
  });
  await insertRows(db, 'follows', follows);
}

export async function addLikes(making: Making, { memberIds, episodes }: Crowd) {
  const { db, chance, founders } = making;
  const likes = [founders.listener.id, ...memberIds].flatMap((user_id, index) =>
    chance
      .distinct(index === 0 ? 200 : 5, () => episodes[chance.skewed(episodes.length)])
      .map(({ id, created_at }) => ({
        ...stamped(making, created_at - 1),
        user_id,
        episode_id: id,
      })),
  );
  await insertRows(db, 'likes', likes);
}

/** One in four has a reply, and one in five is pinned to a moment. */
export async function addComments(making: Making, { memberIds, episodes }: Crowd) {
  const { db, chance, scale } = making;
  const programOf = new Map(episodes.map(({ id, program_id }) => [id, program_id]));
  const comment = (episode_id: string, since: number, parent_id: string | null) => ({
    ...stamped(making, since - 1),
    episode_id,
    program_id: programOf.get(episode_id),
    parent_id,
    author_id: chance.pick(memberIds),
    body: chance.title(5 + chance.below(30)),
    at_seconds: !parent_id && chance.below(5) === 0 ? chance.below(1800) : null,
  });
  const threads = Array.from({ length: 16_000 * scale }, () => {
    const { id, created_at } = episodes[chance.skewed(episodes.length)];
    return comment(id, created_at, null);
  });
  await insertRows(db, 'comments', threads);
  const answered = threads.filter((_, index) => index % 4 === 0);
  await insertRows(
    db,
    'comments',
    answered.map(({ id, episode_id, created_at }) => comment(episode_id, created_at, id)),
  );
}

/** Every member has ten, and the listener 400. */
export async function addNotifications({ db, chance, founders }: Making, crowd: Crowd) {
  const newest = crowd.episodes.toSorted((one, other) => other.created_at - one.created_at);
  const notices = newest.slice(0, newest.length / 20).map(({ id, program_id, created_at }) => ({
    id: chance.idAt(created_at),
    kind: 'episode' as const,
    subject: id,
    episode_id: id,
    program_id,
    created_at,
  }));
  await db.deleteFrom('notices').execute();
  await insertRows(db, 'notices', notices);
  const notifications = [founders.listener.id, ...crowd.memberIds].flatMap((user_id, index) =>
    chance
      .distinct(index === 0 ? 400 : 10, () => chance.pick(notices))
      .map(({ id, created_at }) => ({ id: id + user_id, user_id, notice_id: id, created_at })),
  );
  await insertRows(db, 'notifications', notifications);
}

export async function addListening({ db, chance, founders }: Making, crowd: Crowd) {
  const positions = [founders.listener.id, ...crowd.memberIds].flatMap((user_id, index) =>
    chance
      .distinct(index === 0 ? 100 : 3, () => chance.pick(crowd.episodes))
      .map(({ id, created_at }) => {
        const listened_at = chance.timeSince(created_at - 1);
        return {
          id: chance.idAt(listened_at),
          user_id,
          episode_id: id,
          position_seconds: chance.below(1700),
          is_played: chance.pick([0, 1] as const),
          listened_at,
          received_at: listened_at,
        };
      }),
  );
  await insertRows(db, 'positions', positions);
}

export async function addModeration(making: Making, { memberIds, episodes }: Crowd) {
  const { db, chance, founders, scale } = making;
  const reported = chance.distinct(100 * scale, () => chance.pick(episodes));
  await insertRows(
    db,
    'reports',
    reported.map(({ id }) => ({
      ...stamped(making),
      reporter_id: chance.pick(memberIds),
      target_type: 'episode',
      target_id: id,
      target_path: `/episodes/${id}`,
      excerpt: chance.title(8),
      reason: 'spam',
      note: '',
    })),
  );
  await insertRows(
    db,
    'admin_actions',
    memberIds.slice(0, 1000 * scale).map((id) => ({
      ...stamped(making),
      admin_id: founders.admin.id,
      kind: 'user.suspend',
      target_id: id,
      member_id: id,
      title: chance.title(2),
      detail: '',
    })),
  );
}

export async function recount({ db }: Making) {
  for (const [table, count, rows, key] of [
    ['programs', 'follower_count', 'follows', 'program_id'],
    ['users', 'follower_count', 'follows', 'user_id'],
    ['episodes', 'like_count', 'likes', 'episode_id'],
    ['episodes', 'comment_count', 'comments', 'episode_id'],
  ]) {
    const counted = `(select count(*) from ${rows} where ${key} = ${table}.id)`;
    await sql.raw(`update ${table} set ${count} = ${counted} where ${counted} > 0`).execute(db);
  }
}
