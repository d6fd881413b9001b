import type { Episode, Program } from '../api/types.ts';

export const likeOf = ({ id, is_liked, like_count }: Episode) =>
  ({ name: `like.${id}`, mark: { isOn: is_liked, count: like_count } }) as const;

export const followOf = ({ id, is_followed, follower_count }: Program) =>
  ({ name: `follow-program.${id}`, mark: { isOn: is_followed, count: follower_count } }) as const;

export const commentsOf = ({ id, comment_count }: Episode) =>
  ({ name: `comments.${id}`, mark: { isOn: false, count: comment_count } }) as const;
