import { expect, test } from 'vitest';
import { createEpisode, openSite, picture, upload } from '../../tests/support/api.ts';

async function openStation(fields) {
  const site = await openSite();
  const [stranger, host, owner, admin] = await Promise.all([
    site.member('stranger'),
    site.member('host'),
    site.member('owner'),
    site.admin(),
  ]);
  const episode = await createEpisode(owner, fields);
  const { program_id } = episode;
  await site.db
    .insertInto('program_members')
    .values({ program_id, user_id: host.id, role: 'host' })
    .execute();
  return { site, episode, guest: site.guest, stranger, host, owner, admin };
}

test.each([
  ['guest', { edit: false, publish: false }, [401, 401, 401, 401, 401]],
  ['stranger', { edit: false, publish: false }, [403, 403, 403, 403, 403]],
  ['host', { edit: false, publish: true }, [201, 200, 204, 403, 403]],
  ['owner', { edit: true, publish: true }, [201, 200, 204, 200, 204]],
  ['admin', { edit: true, publish: true }, [201, 200, 204, 200, 204]],
])('the %s can do what the program says they can', async (who, permissions, statuses) => {
  const station = await openStation();
  const caller = station[who];
  const { id, program_id } = station.episode;
  const upload_id = who === 'guest' ? 'none' : (await upload(caller)).id;

  expect((await caller.get(`/api/programs/${program_id}`)).body.permissions).toEqual(permissions);
  const answers = [
    await caller.post('/api/episodes', { program_id, upload_id, title: 'New' }),
    await caller.post('/api/episodes/update', { id, title: 'New' }),
    await caller.post('/api/episodes/delete', { id }),
    await caller.post('/api/programs/update', { id: program_id, title: 'New' }),
    await caller.post('/api/programs/delete', { id: program_id }),
  ];
  expect(answers.map(({ status }) => status)).toEqual(statuses);
});

/** Every way to an episode that works for this caller. */
async function waysTo({ id, program_id, audio_path, cover }, caller) {
  const ways = [];
  const addresses = {
    page: `/api/episodes/${id}`,
    related: `/api/episodes/${id}/latest`,
    redirect: `/api/episodes/${id}/audio`,
    audio: audio_path,
    cover: cover.url,
  };
  for (const [name, path] of Object.entries(addresses)) {
    if ((await caller.get(path)).status !== 404) ways.push(name);
  }
  const lists = {
    program: `/api/episodes?program_id=${program_id}`,
    site: '/api/episodes',
    drafts: '/api/episodes?status=draft',
    author: '/api/episodes?user_id=owner',
    feed: `/programs/${program_id}/feed.xml`,
    sitemap: '/sitemap.xml',
  };
  for (const [name, path] of Object.entries(lists)) {
    if ((await caller.get(path)).text.includes(id)) ways.push(name);
  }
  return ways;
}

const TEAM_WAYS = ['page', 'related', 'redirect', 'audio', 'cover', 'program'];
const PUBLIC_WAYS = [...TEAM_WAYS, 'site', 'author', 'feed', 'sitemap'];

const changeEpisode = (fields) => (station) =>
  station.owner.post('/api/episodes/update', { id: station.episode.id, ...fields });
const setStatus = (status) => (station) =>
  station.admin.post(`/api/admin/programs/${station.episode.program_id}/status`, { status });
const suspendOwner = ({ admin }) => admin.post('/api/admin/users/owner', { suspended: true });

const HIDDEN_PROGRAMS = [
  ['a pending program', setStatus('pending')],
  ['a suspended program', setStatus('suspended')],
  ["a suspended member's program", suspendOwner],
];

test.each([
  ['draft', changeEpisode({ status: 'draft' })],
  ['the schedule', changeEpisode({ status: 'scheduled', published_at: '2999-01-01T00:00:00Z' })],
  ...HIDDEN_PROGRAMS,
])('an episode in %s is there only for the team and admins', async (_state, hide) => {
  const station = await openStation({ cover: await picture(8).png().toBuffer() });
  const { episode, guest, stranger, host, admin } = station;
  expect(await waysTo(episode, guest)).toEqual(PUBLIC_WAYS);

  await hide(station);
  expect(await waysTo(episode, guest)).toEqual([]);
  expect(await waysTo(episode, stranger)).toEqual([]);
  expect(await waysTo(episode, host)).toEqual(TEAM_WAYS);
  expect(await waysTo(episode, admin)).toEqual(TEAM_WAYS);
  expect((await host.get(episode.audio_path)).headers['cache-control']).toBe('private, no-cache');
  expect((await stranger.post('/api/episodes/delete', { id: episode.id })).status).toBe(404);
});

test.each(HIDDEN_PROGRAMS)('%s is nowhere on the public site', async (_state, hide) => {
  const station = await openStation();
  const { episode, stranger, admin } = station;
  const id = episode.program_id;
  const other = await createEpisode(admin);
  await hide(station);

  for (const path of [`/api/programs/${id}`, `/programs/${id}/feed.xml`, episode.cover.url]) {
    expect((await stranger.get(path)).status, path).toBe(404);
  }
  for (const path of [
    '/api/programs',
    '/api/user/programs?user_id=host',
    `/api/episodes/${other.id}/latest/net`,
    '/sitemap.xml',
  ]) {
    expect((await stranger.get(path)).text, path).not.toContain(id);
  }
  expect((await stranger.post('/api/programs/update', { id })).status).toBe(404);
});
