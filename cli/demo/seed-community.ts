import type { Comment } from '../../api/community/index.ts';
import type { Episode } from '../../api/episodes/index.ts';
import type { Page } from '../../api/platform/http/pagination.ts';
import type { Client } from './client.ts';
import { BIOS, COMMENTS, POSTS } from './content/community.ts';
import { ADMIN, CREATORS } from './content/members.ts';
import type { SampleMember } from './content/types.ts';

type ClientOf = (member: SampleMember) => Client;

const MEMBERS = [ADMIN, ...Object.values(CREATORS)];

async function seedComments(clientOf: ClientOf, episode: Episode) {
  const { id: episode_id, title, duration_seconds } = episode;
  for (const { by, body, atSeconds, replies = [] } of COMMENTS[title] ?? []) {
    const at_seconds = atSeconds && Math.min(atSeconds, Math.floor(duration_seconds ?? 0));
    const fields = { episode_id, body, at_seconds };
    const { id: parent_id } = await clientOf(by).post<Comment>('/comments', fields);
    for (const reply of replies) {
      await clientOf(reply.by).post('/comments', { episode_id, parent_id, body: reply.body });
    }
  }
}

export async function seedCommunity(clientOf: ClientOf) {
  const { data: episodes } = await clientOf(ADMIN).get<Page<Episode>>('/episodes?limit=100');
  for (const [member, bio] of BIOS) await clientOf(member).post('/user/update', { bio });
  for (const { by, ...post } of POSTS) await clientOf(by).post('/posts', post);

  // Each member has a different taste, and follows the next one.
  for (const [index, member] of MEMBERS.entries()) {
    const client = clientOf(member);
    const next = MEMBERS[index + 1] ?? CREATORS.mara;
    await client.post('/relation', { target_type: 'user', target_id: next.handle });
    for (const { id, program_id } of episodes.filter((_, place) => place % (index + 3) === 0)) {
      await client.post('/like', { episode_id: id });
      await client.post('/relation', { target_type: 'program', target_id: program_id });
    }
  }
  for (const episode of episodes) await seedComments(clientOf, episode);
}
