import { bodyOf, type Caller } from './api-caller.ts';

const relation =
  (path: string, relation_type: string) =>
  async (member: Caller, target_type: 'user' | 'program', { id }: { id: string }) =>
    bodyOf(await member.post(path, { relation_type, target_type, target_id: id }));

export const follow = relation('/api/relation', 'follow');
export const unfollow = relation('/api/relation/remove', 'follow');
export const block = relation('/api/relation', 'block');

export const like = async (member: Caller, { id }: { id: string }) =>
  bodyOf(await member.post('/api/like', { episode_id: id }));

export const comment = async (
  member: Caller,
  { id }: { id: string },
  body: string,
  parent_id?: string,
) => bodyOf(await member.post('/api/comments', { episode_id: id, body, parent_id }));

/** Also checks that the unread count agrees with the list. */
export async function inboxOf(member: Caller) {
  const { data } = bodyOf(await member.get('/api/notifications'));
  const { unread_count } = bodyOf(await member.get('/api/notifications/unread-count'));
  const unread = data.filter(({ is_read }: { is_read: boolean }) => !is_read).length;
  if (unread !== unread_count)
    throw new Error(`${unread} are unread, but ${unread_count} counted.`);
  return data;
}

export const kindsOf = async (member: Caller): Promise<string[]> =>
  (await inboxOf(member)).map(({ kind }: { kind: string }) => kind).sort();
