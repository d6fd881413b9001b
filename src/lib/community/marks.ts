// A mark is something that a member switches on or off: a like, a follow or a block.
import type { Api } from '../api/calls.ts';

type MarkKind = 'like' | 'follow-user' | 'follow-program' | 'block';

/** Its kind and the id of what it is on, in the form that forms and addresses carry. */
export type MarkName = `${MarkKind}.${string}`;

export interface Mark {
  isOn: boolean;
  count: number;
}

export const isMarkName = (text: unknown): text is MarkName =>
  /^(like|follow-user|follow-program|block)\.\w+$/.test(String(text));

export async function saveMark(
  { community }: Pick<Api, 'community'>,
  name: MarkName,
  isOn: boolean,
): Promise<Mark> {
  const [kind, target_id = ''] = name.split('.');
  if (kind === 'like')
    return { isOn, count: (await community.setLike(target_id, isOn)).like_count };
  const relation = {
    target_id,
    target_type: kind === 'follow-program' ? 'program' : 'user',
    relation_type: kind === 'block' ? 'block' : 'follow',
  };
  return { isOn, count: (await community.setRelation(relation, isOn)).follower_count };
}
