// A site in which every text field holds markup.
import { escapeUTF8 } from 'entities';
import { bodyOf, createCaller } from '../api-caller.ts';
import { createEpisode, createProgram, joinTeam, picture } from '../api-content.ts';
import { episodesOf, item, openFeedHost, registerFeed, rss } from '../feed-host.ts';
import { block, comment, follow, like } from '../notifications.ts';
import { ADMIN, PASSWORD, startServer, until, type Server } from '../server.ts';
import { mp3Stream } from '../streams.ts';
import { mailedToken } from './outbox.ts';
import { typed } from './typed.ts';

const xml = (field: string) => escapeUTF8(typed(field));
const send = async (member, path: string, body?: object) =>
  bodyOf(await member.post(`/api${path}`, body));
const read = async (member, path: string) => bodyOf(await member.get(`/api${path}`));

async function setUp(server: Server) {
  const guest = createCaller((path, init) => fetch(server.origin + path, init), {
    keepsCookies: true,
  });
  await guest.get('/api/csrf-cookie');
  await send(guest, '/setup', {
    token: /setup\?token=(\S+)/.exec(server.output())[1],
    site_name: typed('site'),
    user_id: 'root',
    name: typed('admin'),
    email: ADMIN.ADMIN_EMAIL,
    password: PASSWORD,
  });
  return { guest, admin: await server.logIn(ADMIN.ADMIN_EMAIL) };
}

async function addMember(server: Server, name: string, options = {}) {
  const member = await server.addMember(options);
  await send(member, '/user/update', { name: typed(name), bio: typed(`${name}-bio`) });
  return member;
}

async function addProgram(owner) {
  const program = await createProgram(owner, {
    kind: 'radio',
    title: typed('program'),
    description: typed('about'),
  });
  const path = `/programs/${program.id}`;
  await send(owner, `${path}/feed-settings`, {
    author: typed('author'),
    copyright: typed('copyright'),
    txt: [{ purpose: typed('purpose'), text: typed('txt') }],
    funding: [{ url: 'https://example.org/give', label: typed('funding') }],
    persons: [{ name: typed('person'), role: typed('role'), group: typed('group') }],
  });
  // Tomorrow, so that it is always still to come.
  const slots = [{ weekday: new Date().getUTCDay() + 1, start: '12:00', end: '13:00' }];
  await send(owner, `${path}/schedule`, { time_zone: 'UTC', slots });
  return program;
}

async function goLive(owner, { id }) {
  const session = await send(owner, `/programs/${id}/studio`, { title: typed('show') });
  await send(owner, `/studio/${session.id}/audio?offset=0`, mp3Stream({ seconds: 2 }));
  await until('the show', async () => (await read(owner, `/programs/${id}/live`)).broadcast);
  await send(owner, `/programs/${id}/now-playing`, { title: typed('track') });
  return session;
}

function serveFeed(host, path: string, { code = '', hasAudio = true } = {}) {
  const chapters = JSON.stringify({
    version: '1.2.0',
    chapters: [{ startTime: 0, title: typed('chapter') }],
  });
  const cues = `WEBVTT\n\n00:00.000 --> 00:01.000\n<v ${xml('speaker')}>${xml('cue')}`;
  // Descriptions are HTML, in which text is escaped once more.
  const episode = item({
    title: xml('feed-episode'),
    guid: 'pilot',
    url: hasAudio ? host.serve('/pilot.mp3', mp3Stream({ seconds: 2 })) : `${host.origin}/gone.mp3`,
    tags: `<description><![CDATA[<p>${xml('feed-notes')}</p><x-typed>as HTML</x-typed>]]></description>
      <podcast:person>${xml('feed-person')}</podcast:person>
      <podcast:chapters url="${host.serve('/chapters.json', chapters)}" type="application/json+chapters"/>
      <podcast:transcript url="${host.serve('/pilot.vtt', cues)}" type="text/vtt"/>`,
  });
  const tags = `<description><![CDATA[<p>${xml('feed-about')}</p>]]></description>
    <itunes:author>${xml('feed-author')}</itunes:author><copyright>${code}</copyright>
    <itunes:owner><itunes:email>tides@example.org</itunes:email></itunes:owner>`;
  return host.serve(path, rss({ title: xml('feed'), tags, items: [episode] }));
}

async function addClaimedPodcast({ host, admin, owner }, path: string, hasAudio = true) {
  const podcast = await registerFeed(admin, serveFeed(host, path, { hasAudio }));
  const { id, code } = await send(owner, `/podcasts/${podcast.id}/manage`);
  serveFeed(host, path, { code, hasAudio });
  await send(owner, `/podcast-claims/${id}/check`);
  return podcast;
}

/** A podcast at each step: with a claim still open, claimed, moving in and moved. */
async function addPodcasts({ server, host, admin, owner }) {
  const unclaimed = await registerFeed(admin, serveFeed(host, '/unclaimed.xml'));
  const claim = await send(owner, `/podcasts/${unclaimed.id}/manage`);
  const claimToken = await mailedToken(server, 'Confirm who manages');

  const moving = await addClaimedPodcast({ host, admin, owner }, '/moving.xml', false);
  const moved = await addClaimedPodcast({ host, admin, owner }, '/moved.xml', false);
  for (const { id } of [moving, moved]) await send(owner, `/programs/${id}/move-in`);
  await send(owner, `/programs/${moved.id}/move-in/cut-over`, { accept_incomplete: true });

  const podcast = await addClaimedPodcast({ host, admin, owner }, '/feed.xml');
  const [outside] = await episodesOf(owner, podcast.id);
  await until('the chapters and the transcript', async () => {
    const path = `/episodes/${outside.id}`;
    const { state } = await read(owner, `${path}/transcript`);
    return state === 'ready' && (await read(owner, `${path}/chapters`)).data.length > 0;
  });

  const outline = `<outline text="${xml('opml')}" xmlUrl="${host.origin}/gone.xml"/>`;
  const file = Buffer.from(`<opml><body>${outline}</body></opml>`);
  const opml = await send(admin, '/podcast-imports', { file });
  return { podcast, moving, moved, outside, unclaimed, claim, claimToken, opml };
}

export async function openMarkedUpSite() {
  const server = await startServer({ LIVE_SILENCE_SECONDS: '300', FFMPEG_PATH: 'no-ffmpeg' });
  const host = await openFeedHost();
  const { guest, admin } = await setUp(server);
  const owner = await addMember(server, 'owner');
  const fan = await addMember(server, 'fan');
  const newcomer = await addMember(server, 'newcomer', { verified: false });

  const program = await addProgram(owner);
  await joinTeam(owner, program.id, fan);
  const invitation = await send(owner, `/programs/${program.id}/invitations`, {
    note: typed('invitation'),
  });
  const episode = await createEpisode(owner, {
    program_id: program.id,
    title: typed('episode'),
    description: typed('notes'),
  });
  const post = await send(owner, '/posts', {
    title: typed('post'),
    body: typed('body'),
    picture_alt: typed('alt'),
    picture: await picture(8).png().toBuffer(),
  });
  await send(admin, '/posts', { title: typed('announcement'), body: typed('news') });

  await follow(fan, 'user', owner.user);
  await follow(fan, 'program', program);
  await follow(owner, 'user', fan.user);
  await block(owner, 'user', newcomer.user);
  await like(fan, episode);
  const { id: commentId } = await comment(fan, episode, typed('comment'));
  await comment(owner, episode, typed('reply'), commentId);
  await send(owner, '/reports', {
    target_type: 'comment',
    target_id: commentId,
    reason: 'other',
    note: typed('report'),
  });
  const suspended = await createProgram(owner, { title: typed('suspended') });
  await send(admin, `/admin/programs/${suspended.id}/status`, {
    status: 'suspended',
    reason: typed('reason'),
  });

  // One show for the history, and one that stays on air.
  bodyOf(await owner.delete(`/api/studio/${(await goLive(owner, program)).id}`));
  const podcasts = await addPodcasts({ server, host, admin, owner });
  await goLive(owner, program);

  await send(guest, '/forgot-password', { email: fan.user.email });
  const resetToken = await mailedToken(server, 'Reset your password');
  await send(fan, '/user/address-change', { email: 'moved@example.org', password: PASSWORD });
  const addressToken = await mailedToken(server, 'Confirm your new address');
  await mailedToken(server, 'Your address is about to change');

  return {
    ...{ server, guest, admin, owner, fan, newcomer, resetToken, addressToken },
    ...{ program, suspended, episode, post, invitation, ...podcasts },
    async close() {
      host.close();
      await server.stop();
    },
  };
}

export type MarkedUpSite = Awaited<ReturnType<typeof openMarkedUpSite>>;
