import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  joinTeam,
  openSite,
  passTime,
  setClock,
} from '../../tests/support/api.ts';
import { mp3File } from '../../tests/support/audio.ts';
import { openShow } from '../../tests/support/moving.ts';
import { comment } from '../../tests/support/notifications.ts';
import { openPodcastSite } from '../../tests/support/podcasts.ts';
import { DAY_MS } from '../platform/units.ts';

const overviewOf = async (member) => bodyOf(await member.get('/api/dashboard/overview'));
const concernsOf = async (member) => (await overviewOf(member)).attention.map(({ title }) => title);

test('a newcomer is only asked to confirm their address', async () => {
  const site = await openSite();
  expect(await overviewOf(await site.member('ada', { verified: false }))).toMatchObject({
    program_count: 0,
    attention: [{ kind: 'unconfirmed-address', fix: { path: '/verify-notice' } }],
    next_show: null,
    comments: [],
  });
});

test('what needs attention comes most urgent first, and goes once it is dealt with', async () => {
  const site = await openSite({ MEMBER_QUOTA_MB: '1' });
  const [ada, admin] = [await site.member(), await site.admin()];
  const { id } = await createProgram(ada, { title: 'Harbour', description: 'Ships.' });
  const setStatus = async (status: string, reason?: string) =>
    bodyOf(await admin.post(`/api/admin/programs/${id}/status`, { status, reason }));
  expect(await concernsOf(ada)).toEqual(['“Harbour” is not ready for Apple Podcasts and Spotify']);

  await createEpisode(ada, { program_id: id });
  const audio = await mp3File({ seconds: 60 });
  const draft = await createEpisode(ada, { program_id: id, status: 'draft', audio });
  await setStatus('suspended', 'Unlicensed music');
  expect((await overviewOf(ada)).attention).toMatchObject([
    {
      title: '“Harbour” is suspended',
      detail: 'Only its team can see it. Reason: Unlicensed music',
    },
    { title: 'Your storage is nearly full' },
    { title: '1 draft is waiting', fix: { path: '/dashboard/episodes?status=draft' } },
  ]);

  await setStatus('active');
  await ada.post('/api/episodes/delete', { id: draft.id });
  expect(await concernsOf(ada)).toEqual([]);
});

test('a host sees the next show, the comments of others, and a recording in its last week', async () => {
  const site = await openSite();
  const [ada, bea] = [await site.member(), await site.member('bea')];
  const { id } = await createProgram(ada, { kind: 'radio' });
  await joinTeam(ada, id, bea);
  const slots = [{ weekday: 5, start: '22:00', end: '23:00' }];
  bodyOf(await ada.post(`/api/programs/${id}/schedule`, { time_zone: 'UTC', slots }));
  const episode = await createEpisode(ada, { program_id: id });
  const thread = await comment(bea, episode, 'Her own.');
  await comment(ada, episode, 'A reply.', thread.id);
  await createEpisode(ada, { program_id: id, title: 'Friday', status: 'draft' });
  await site.db.updateTable('episodes').set({ can_expire: 1 }).execute();
  await site.db
    .insertInto('recording_settings')
    .values({ program_id: id, mode: 'draft', max_minutes: 60, expire_days: 30 })
    .execute();

  expect(await overviewOf(bea)).toMatchObject({
    attention: [{ kind: 'drafts' }],
    next_show: { program: { id }, starts_at: expect.stringMatching(/T22:00:00/) },
    comments: [{ author_name: 'Ada', body: 'A reply.', thread_id: thread.id }],
  });
  expect((await overviewOf(await site.member('cyd'))).next_show).toBeNull();
  passTime(27.5 * DAY_MS);
  expect(await concernsOf(bea)).toEqual([
    'The recording “Friday” expires within 3 days',
    '1 draft is waiting',
  ]);
});

test('audio that could not be processed leads to its page', async () => {
  const site = await openSite();
  const ada = await site.member();
  const program = await createProgram(ada, { description: 'Ships.' });
  const { id } = await createEpisode(ada, { program_id: program.id });
  await site.db.updateTable('episode_audio').set({ state: 'failed' }).execute();

  expect((await overviewOf(ada)).attention).toMatchObject([
    { kind: 'failed-audio', tone: 'error', fix: { path: `/episodes/${id}/edit/audio` } },
  ]);
});

test('an owner hears of a feed that fails and of a move that is not finished', async () => {
  const { owner, host, episode, list } = await openShow();
  const { id, copy } = await list([episode('One')]);
  expect(await concernsOf(owner)).toEqual([]);

  await copy();
  host.serve('/feed.xml', 'No feed');
  await owner.post(`/api/podcasts/${id}/refresh`);
  expect((await overviewOf(owner)).attention).toMatchObject([
    { kind: 'failing-feed', fix: { path: `/programs/${id}/manage` } },
    { kind: 'unfinished-move', fix: { path: `/programs/${id}/move-in` } },
  ]);
});

test('a program that waits for approval says so until it is approved', async () => {
  const site = await openSite();
  const [ada, admin] = [await site.member(), await site.admin()];
  await site.db.updateTable('site').set({ programs_need_approval: 1 }).execute();
  const { id } = await createProgram(ada, { title: 'Harbour', description: 'Ships.' });
  await createEpisode(ada, { program_id: id });
  expect((await overviewOf(ada)).attention).toEqual([
    {
      kind: 'pending-program',
      tone: 'warning',
      title: '“Harbour” is waiting for approval',
      detail: 'Only its team can see it.',
      fix: { label: 'Open program', path: `/programs/${id}/manage` },
    },
  ]);

  bodyOf(await admin.post(`/api/admin/programs/${id}/status`, { status: 'active' }));
  expect(await concernsOf(ada)).toEqual([]);
});

test('a recording that failed or has no room is told to its team alone', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { id } = await createProgram(ada, { kind: 'radio', description: 'Ships.' });
  await createEpisode(ada, { program_id: id });
  const rows = ['recording', 'processing', 'waiting', 'failed'].map((state) => ({
    ...{ id: state, state, program_id: id, title: `Show ${state}` },
    ...{ part: 1, offset_seconds: 0, started_at: 0, seen_at: Date.now() },
  }));
  await site.db.insertInto('recordings').values(rows).execute();

  expect((await overviewOf(ada)).attention).toMatchObject([
    {
      tone: 'error',
      title: 'The recording “Show failed” is not an episode yet',
      detail: 'It could not be processed.',
      fix: { path: `/programs/${id}/manage` },
    },
    {
      tone: 'warning',
      title: 'The recording “Show waiting” is not an episode yet',
      detail: 'It is waiting for disk space.',
    },
  ]);
  expect(await concernsOf(await site.member('bea'))).toEqual([]);
});

test('a claim asks for its proof until it expires', async () => {
  const { site, list, admin } = await openPodcastSite();
  const ada = await site.member();
  const podcast = await list({ title: 'Tides' });
  const claim = bodyOf(await ada.post(`/api/podcasts/${podcast.id}/manage`));
  expect((await overviewOf(ada)).attention).toMatchObject([
    {
      title: 'Your claim to “Tides” is waiting for proof',
      fix: { path: `/podcasts/claims/${claim.id}` },
    },
  ]);
  expect(await concernsOf(admin)).toEqual([]);

  setClock(Date.parse(claim.expires_at) + 1);
  expect(await concernsOf(ada)).toEqual([]);
});

test('a move that has cut over is unfinished until the old address redirects', async () => {
  const { owner, host, episode, list } = await openShow();
  const { id, path, copy } = await list([episode('One')]);
  const moves = async () =>
    (await overviewOf(owner)).attention.filter(({ kind }) => kind === 'unfinished-move');
  await copy();
  bodyOf(await owner.post(`${path}/cut-over`, {}));
  expect(await moves()).toHaveLength(1);
  bodyOf(await owner.post(`${path}/redirect-check`));
  expect(await moves()).toMatchObject([
    { detail: 'The old address does not redirect here yet, so subscribers still use it.' },
  ]);

  host.redirect('/feed.xml', `https://radio.example.org/programs/${id}/feed.xml`);
  bodyOf(await owner.post(`${path}/redirect-check`));
  expect(await moves()).toEqual([]);
});

test('a long title is cut short in a sentence, and a right-to-left one keeps its direction', async () => {
  const ada = await (await openSite()).member();
  const { id: program_id } = await createProgram(ada);
  for (const title of ['🌊'.repeat(100), 'רדיו 24!'])
    await createEpisode(ada, { program_id, title, status: 'draft' });
  expect((await overviewOf(ada)).attention.find(({ kind }) => kind === 'drafts').detail).toBe(
    `Listeners cannot hear “\u2068רדיו 24!\u2069” and “${'🌊'.repeat(60)}…”.`,
  );
});
