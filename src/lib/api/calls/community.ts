import type {
  Comment,
  Following,
  Like,
  Relation,
  Report,
  Thread,
  UserStats,
} from '../../../../api/community/index.ts';
import { segment, type Client } from '../client.ts';
import type { Episode, Page, User } from '../types.ts';

export type { Comment, Following, Report, Thread, UserStats };

type People = Page<User>;

export const communityCalls = ({ get, post, delete: remove }: Client) => ({
  setLike: (episode_id: string, isOn: boolean) =>
    post<Like>(isOn ? '/like' : '/unlike', { episode_id }),
  likers: (id: string, query: object) => get<People>(`/episodes/${segment(id)}/likes`, query),
  likedEpisodes: (query: object) => get<Page<Episode>>('/user/liked_episodes', query),

  relationTo: (target_id: string) => get<Relation>('/relation', { target_id, target_type: 'user' }),
  setRelation: (fields: object, isOn: boolean) =>
    post<Relation>(isOn ? '/relation' : '/relation/remove', fields),
  followers: (query: object) => get<People>('/followers', query),
  programFollowers: (id: string, query: object) =>
    get<People>(`/programs/${segment(id)}/followers`, query),
  following: (query: object) => get<Page<Following>>('/following', query),
  blocked: (query: object) => get<People>('/user/blocks', query),
  stats: (user_id: string) => get<UserStats>('/user/stats', { user_id }),

  threads: (episodeId: string, query: object) =>
    get<Page<Thread>>(`/comments/${segment(episodeId)}`, query),
  timedComments: async (episodeId: string) =>
    (await get<{ data: Comment[] }>(`/comments/${segment(episodeId)}/timed`)).data,
  comment: (fields: object) => post<Comment>('/comments', fields),
  deleteComment: (id: string) => remove(`/comments/${segment(id)}`),

  report: (fields: object) => post<Pick<Report, 'target_path'>>('/reports', fields),
});
