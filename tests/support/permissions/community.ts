import { bodyOf } from '../api.ts';
import { block, comment, follow } from '../notifications.ts';
import { episodeReads } from './episodes.ts';
import { admins, anyone, members, personal, row, team, unlisted, hidden } from './row.ts';
import { UNRELEASED } from './stage.ts';

const about = (name: string) => (scene) => ({ query: { user_id: scene[name].id } });
const target = (target_type: string, { id }) => ({ target_type, target_id: id });
const complaint = (type: string, thing) => ({ ...target(type, thing), reason: 'spam' });

async function newNotification({ site, owner, newMember }) {
  await follow(await newMember(), 'user', owner);
  await site.worker.drain();
  return { id: bodyOf(await owner.get('/api/notifications')).data[0].id };
}

async function newReport({ admin, newMember, post }) {
  bodyOf(await (await newMember()).post('/api/reports', complaint('post', post)));
  return { id: bodyOf(await admin.get('/api/admin/reports')).data[0].id };
}

export const community = [
  row('GET /api/followers', anyone(), about('owner')),
  row('GET /api/following', anyone(), about('bystander')),
  row('GET /api/user/stats', anyone(), about('owner')),
  row('GET /api/user/liked_episodes', anyone(), about('bystander')),
  row('GET /api/user/recent_episodes', anyone(), about('owner')),
  row('GET /api/user/episodes', anyone(), about('owner')),
  row('GET /api/timeline', members()),
  row('GET /api/search', anyone(), () => ({ query: { q: 'owen' } })),
  row('GET /api/search: for what is not public', anyone(), () => ({ query: { q: UNRELEASED } })),

  row('GET /api/programs/{id}/followers', anyone(), ({ program }) => program),
  row('GET /api/programs/{id}/followers: suspended', unlisted(), ({ suspended }) => suspended),
  row('GET /api/relation', members(), ({ program }) => ({ query: target('program', program) })),
  row('POST /api/relation', members(), ({ bystander }) => ({ body: target('user', bystander) })),
  row('POST /api/relation: suspended', hidden(), ({ suspended }) => ({
    body: target('program', suspended),
  })),
  row('POST /api/relation/remove', members(), ({ bystander }) => ({
    body: target('user', bystander),
  })),
  row(
    'GET /api/user/blocks',
    members(),
    async ({ me, newMember }) => (await block(me, 'user', await newMember()), {}),
  ),

  ...episodeReads('GET /api/episodes/{id}/likes'),
  row('POST /api/like', members(), ({ episode }) => ({ body: { episode_id: episode.id } })),
  row('POST /api/like: a draft', hidden(), ({ draft }) => ({ body: { episode_id: draft.id } })),
  row('POST /api/unlike', members(), ({ episode }) => ({ body: { episode_id: episode.id } })),

  ...episodeReads('GET /api/comments/{id}'),
  ...episodeReads('GET /api/comments/{id}/timed'),
  row('POST /api/comments', members(201), ({ episode }) => ({
    body: { episode_id: episode.id, body: 'Hello' },
  })),
  row('POST /api/comments: a draft', hidden(201), ({ draft }) => ({
    body: { episode_id: draft.id, body: 'Hello' },
  })),
  row("DELETE /api/comments/{id}: someone else's", team(204), async ({ bystander, episode }) => ({
    id: (await comment(bystander, episode, 'Hello')).id,
  })),
  row('DELETE /api/comments/{id}: my own', members(204), async ({ me, episode }) => ({
    id: (await comment(me, episode, 'Hello')).id,
  })),

  row('GET /api/posts', anyone()),
  row('GET /api/posts/{id}', anyone(), ({ post }) => ({ id: post.id })),
  row('POST /api/posts', members(201), () => ({ body: { title: 'News', body: 'Hello' } })),
  row('POST /api/posts/preview', members(), () => ({ body: { body: '*Hello*' } })),
  row('POST /api/posts/{id}', [401, 403, 403, 200, 403], ({ post }) => ({
    id: post.id,
    body: { title: 'Later' },
  })),
  row('DELETE /api/posts/{id}', [401, 403, 403, 204, 204], async ({ newPost }) => ({
    id: (await newPost()).id,
  })),
  row('GET /media/pictures/{id}/{file}', anyone(), async ({ newPost, image }) => {
    const [id, file] = (await newPost({ picture: image })).picture.url.split('/').slice(-2);
    return { id, file };
  }),

  row('POST /api/reports', members(201), ({ episode }) => ({
    body: complaint('episode', episode),
  })),
  row('POST /api/reports: a draft', hidden(201), ({ draft }) => ({
    body: complaint('episode', draft),
  })),
  row('GET /api/admin/reports', admins()),
  row('POST /api/admin/reports/{id}/close', admins(204), newReport),

  row('POST /api/notifications/{id}/read', personal(), newNotification),
  row('DELETE /api/notifications/{id}', personal(204), newNotification),
  row('GET /api/notifications', members()),
  row('GET /api/notifications/unread-count', members()),
  row('POST /api/notifications/mark-all-as-read', members(204)),
  row('GET /api/notifications/choices', members()),
  row('POST /api/notifications/choices', members(), () => ({ body: { like: false } })),
];
