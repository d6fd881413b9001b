// A small site with something in nearly every table, made through the API. It is all sample data.
import { prepareFirstAdmin } from '../../api/accounts/index.ts';
import type { Backend } from '../../cli/backend.ts';
import { AGENTS } from './agents.ts';
import { bodyOf, createCaller, formOf } from './api-caller.ts';
import { createEpisode, createProgram, joinTeam, picture, upload } from './api-content.ts';
import { mp3File } from './audio.ts';
import { item, openFeedHost, registerFeed, rss } from './feed-host.ts';
import { block, comment, follow, like } from './notifications.ts';
import { subscriptionAt } from './push-service.ts';
import { PASSWORD, until } from './server.ts';
import { mp3Stream } from './streams.ts';

export const FULL_SITE_SETTINGS = {
  FETCH_HOSTS: '127.0.0.1',
  FFMPEG_PATH: 'no-ffmpeg',
  RATE_LIMITS: 'off',
  DISK_RESERVE_MB: '0',
};

const NOTES = 'Sample data: Grüße, 見本, 🎙, a "quote", a \\ and\u2028another line.';
const TRANSCRIPT = 'WEBVTT\n\n00:00.000 --> 00:01.000\n<v Ada>The lighthouse keeper is a sample.\n';

const send = async (member, path: string, body?: object) =>
  bodyOf(await member.post(`/api${path}`, body));

async function addMembers({ app, platform }: Backend) {
  const request = async (path, init) => app.request(path, init, { clientAddress: '127.0.0.1' });
  const account = (user_id: string) => ({
    user_id,
    name: `Sample ${user_id}`,
    email: `${user_id}@example.org`,
    password: PASSWORD,
  });
  async function asGuest(path: string, body: object) {
    const guest = createCaller(request, { keepsCookies: true });
    await guest.get('/api/csrf-cookie');
    return send(guest, path, body);
  }
  const callerOf = ({ token, user }) => ({ ...createCaller(request, { token }), id: user.id });

  const token = new URL(await prepareFirstAdmin(platform)).searchParams.get('token');
  const setup = { ...account('root'), token, site_name: 'Sample Station' };
  const admin = callerOf(await asGuest('/setup', setup));
  async function add(handle: string) {
    await asGuest('/register', account(handle));
    await send(admin, `/admin/users/${handle}`, { email_verified: true });
    return callerOf(await asGuest('/login', account(handle)));
  }
  const members = { admin, ada: await add('ada'), bob: await add('bob') };
  await asGuest('/forgot-password', account('bob'));
  return { ...members, guest: createCaller(request) };
}

async function addShow({ admin, ada, bob }, audio: Buffer) {
  const program = await createProgram(ada, {
    kind: 'radio',
    title: 'Sample Tides',
    description: NOTES,
  });
  const path = `/programs/${program.id}`;
  const slots = [{ weekday: 5, start: '22:00', end: '23:00' }];
  await joinTeam(ada, program.id, bob);
  await send(ada, `${path}/invitations`, { note: 'Sample' });
  await send(ada, `${path}/schedule`, { time_zone: 'Europe/Lisbon', slots });
  await send(ada, `${path}/feed-settings`, { copyright: 'Sample' });
  await send(ada, `${path}/sound`, { is_levelled: false });
  await send(ada, `${path}/recording`, { mode: 'draft' });
  await send(ada, `${path}/stream-key`);
  await send(admin, '/admin/station/programs', { program_id: program.id, on_station: true });
  await follow(bob, 'program', program);

  const fields = { program_id: program.id, audio, description: NOTES };
  const episode = await createEpisode(ada, { ...fields, title: 'Slack Water' });
  const chapters = [{ start_seconds: 0.25, title: 'Sample chapter' }];
  await send(ada, `/episodes/${episode.id}/chapters`, { chapters });
  await send(ada, `/episodes/${episode.id}/transcript`, { file: Buffer.from(TRANSCRIPT) });
  await createEpisode(ada, { ...fields, title: 'Sample draft', status: 'draft' });
  const removed = await createEpisode(ada, { ...fields, title: 'Sample mistake' });
  await send(ada, '/episodes/delete', { id: removed.id });
  await upload(ada, audio);
  return { program, episode };
}

async function broadcast({ admin, ada }, { id }) {
  const session = await send(ada, `/programs/${id}/studio`, { title: 'Sample broadcast' });
  await send(ada, `/studio/${session.id}/audio?offset=0`, mp3Stream({ seconds: 2 }));
  const onAir = async () => bodyOf(await ada.get(`/api/programs/${id}/live`)).broadcast;
  const live = await until('the broadcast', onAir);
  await send(ada, `/programs/${id}/now-playing`, { title: 'Sample track' });
  await send(admin, `/live/${live.id}/stop`, {});
}

async function addAudience({ admin, ada, bob, guest }, episode) {
  const image = await picture(8).png().toBuffer();
  const now = new Date().toISOString();
  await follow(bob, 'user', ada);
  await block(bob, 'user', admin);
  await like(bob, episode);
  const first = await comment(bob, episode, 'A sample comment');
  await comment(ada, episode, 'A sample reply', first.id);
  await send(ada, '/reports', { target_type: 'comment', target_id: first.id, reason: 'spam' });
  await send(ada, '/posts', {
    title: 'Sample post',
    body: NOTES,
    picture: image,
    picture_alt: 'Blue',
  });
  await send(bob, '/notifications/choices', { like: false });
  await send(bob, '/user/address-change', { email: 'robert@example.org', password: PASSWORD });
  await send(bob, '/listening', {
    positions: [{ episode_id: episode.id, position_seconds: 0.1 + 0.2, listened_at: now }],
    queue: [{ episode_id: episode.id, rank: 1 / 3, changed_at: now }],
  });
  await send(admin, '/admin/texts/about', { markdown: NOTES });
  await send(admin, '/admin/settings', formOf({ description: 'Sample data.', logo: image }));

  const browser = { 'user-agent': AGENTS.chrome };
  bodyOf(await guest.get(episode.audio_path, browser));
  bodyOf(
    await guest.post(`/api/analytics/episode/${episode.id}/progress`, { parts: [0] }, browser),
  );
}

/** One that is moving in, a claim to another, and an import that fails. */
async function addPodcasts({ admin, ada, bob }, host, audio: Buffer) {
  const items = [item({ title: 'Sample import', url: host.serve('/pilot.mp3', audio) })];
  const publish = (tags = '') =>
    host.serve('/feed.xml', rss({ title: 'Sample Feed', items, tags }));
  const podcast = await registerFeed(admin, publish());
  const claim = await send(ada, `/podcasts/${podcast.id}/manage`);
  publish(`<copyright>${claim.code}</copyright>`);
  await send(ada, `/podcast-claims/${claim.id}/check`);
  await send(ada, `/programs/${podcast.id}/move-in`);
  await send(bob, '/podcast-claims', { feed_url: host.serve('/other.xml', rss()) });
  const outline = `<outline text="Sample" xmlUrl="${host.origin}/gone.xml"/>`;
  await send(admin, '/podcast-imports', {
    file: Buffer.from(`<opml><body>${outline}</body></opml>`),
  });
}

/** Fills a site that is not yet set up, and runs its jobs. */
export async function fillSite(backend: Backend) {
  const host = await openFeedHost();
  try {
    const audio = await mp3File({ seconds: 1 });
    const members = await addMembers(backend);
    const { program, episode } = await addShow(members, audio);
    await backend.live.start();
    await broadcast(members, program);
    await addAudience(members, episode);
    await addPodcasts(members, host, audio);
    await backend.live.close();
    await backend.analytics.flush();
    await backend.worker.drain();
    // Last, so that nothing is sent to it.
    await send(members.bob, '/push', subscriptionAt(`${host.origin}/device`));
  } finally {
    host.close();
  }
}
