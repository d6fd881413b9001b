import { expect, test } from 'vitest';
import { bodyOf, createProgram, openSite } from '../../tests/support/api.ts';
import { episodesOf, item, rss } from '../../tests/support/feed-host.ts';
import { audioOf, openShow, unmet } from '../../tests/support/moving.ts';
import { MB } from '../platform/units.ts';

const ourFeed = (id) => `https://radio.example.org/programs/${id}/feed.xml`;
const redirectOf = (move) => move.redirect_checklist.find(({ id }) => id === 'redirect').state;

test('only the owner or an admin may move a show, and only one from outside', async () => {
  const { site, admin, owner, episode, list } = await openShow();
  const { id, path } = await list([episode('One')]);
  const cohost = await site.member('kay');
  const membership = { program_id: id, user_id: cohost.id, role: 'host' } as const;
  await site.db.insertInto('program_members').values(membership).execute();

  const steps = ['', '/retry', '/comparison', '/redirect-check', '/cut-over'];
  const answers = [
    ...steps.map((step) => cohost.post(path + step, {})),
    cohost.get(path),
    cohost.get(`${path}/plan`),
    cohost.delete(path),
  ];
  for (const answer of answers) expect((await answer).status).toBe(403);
  expect((await site.guest.get(path)).status).toBe(401);
  expect((await admin.post(path)).status).toBe(202);
  expect((await owner.post(path)).body.detail).toBe('The move has been started already.');
  const hosted = await createProgram(owner);
  expect((await owner.post(`/api/programs/${hosted.id}/move-in`)).status).toBe(409);
});

test('an owner whose address is not confirmed can watch or cancel a move, but not advance it', async () => {
  const { site, owner, episode, list } = await openShow();
  const { path, copy } = await list([episode('One')]);
  await copy();
  await site.db
    .updateTable('users')
    .set({ email_verified: 0 })
    .where('id', '=', owner.id)
    .execute();

  for (const step of ['', '/retry', '/comparison', '/redirect-check', '/cut-over'])
    expect((await owner.post(path + step, {})).status, step).toBe(403);
  expect(bodyOf(await owner.get(path)).state).toBe('copied');
  expect(bodyOf(await owner.delete(path)).state).toBe('not-started');
});

test("an admin's steps in another's move are audited once they work, and the owner's are not", async () => {
  const { admin, owner, episode, list } = await openShow();
  const { path, copy } = await list([episode('One')]);
  await copy();
  expect((await admin.post(path)).status).toBe(409);
  bodyOf(await owner.delete(path));
  bodyOf(await admin.post(path));
  bodyOf(await admin.delete(path));
  await copy();
  bodyOf(await admin.post(`${path}/cut-over`, {}));

  const { data } = bodyOf(await admin.get('/api/admin/audit?order=asc'));
  expect(data.filter(({ kind }) => kind === 'program.edit')).toMatchObject([
    { title: 'Tide Tables', detail: 'Move started' },
    { title: 'Tide Tables', detail: 'Move cancelled' },
    { title: 'Tide Tables', detail: 'Cut over' },
  ]);
});

test('the plan estimates from lengths, then durations, and names what does not fit', async () => {
  const { owner, audio, episode, list } = await openShow({
    MEMBER_QUOTA_MB: '4',
    SITE_URL: 'http://localhost:3000',
  });
  const { path } = await list([
    episode('Stated', audio, { length: 3 * MB }),
    episode('Timed', audio, { length: 1, tags: '<itunes:duration>100</itunes:duration>' }),
    episode('Silent', audio, { length: 0 }),
  ]);
  const plan = bodyOf(await owner.get(`${path}/plan`));
  expect(plan).toMatchObject({ episode_count: 3, estimated_bytes: 7_118_592, can_start: false });
  expect(plan.checks.at(-1)).toMatchObject({ id: 'site', state: 'warning' });
  expect((await owner.post(path)).body.detail).toBe(
    "The show does not fit the owner's quota. It needs about 6.8 MB, and 0 kB of 4 MB is used. Ask the admin for more room.",
  );
});

test('a show that does not fit the disk is refused', async () => {
  const { site, audio, episode, list } = await openShow();
  const { path } = await list([episode('One', audio, { length: 50 * MB })]);
  await site.close();
  const full = await openSite({ ...site.settings, DISK_RESERVE_MB: '1024000000' });
  const admin = await full.admin('second');
  expect((await admin.post(path)).body.detail).toContain(
    "The show does not fit the server's disk. It needs about 50 MB, besides the 1000000 GB",
  );
});

test('a lock counts as the feed states it now', async () => {
  const { owner, episode, list, publish } = await openShow();
  const { path } = await list([episode('One')]);
  publish([episode('One')], '<podcast:locked>yes</podcast:locked>');
  expect((await owner.post(path)).body.detail).toMatch(/^The old feed is locked\./);
  publish([episode('One')]);
  expect((await owner.post(path)).status).toBe(202);
});

test('the comparison reads every page, and names each difference', async () => {
  const { site, host, owner, episode, list, publish } = await openShow();
  const next = host.serve('/2.xml', rss({ items: [episode('Edited'), episode('Deleted')] }));
  const tags = `<atom:link rel="next" href="${next}"/><podcast:value type="lightning"/>`;
  const { id, path, copy } = await list([episode('Dropped'), episode('Kept')], tags);
  expect(unmet((await copy()).comparison.checks)).toEqual([
    'Some tags will not carry over. podcast:value',
  ]);

  const idOf = Object.fromEntries(
    (await episodesOf(owner, id)).map((each) => [each.title, each.id]),
  );
  const edit = { title: 'Other', number: 9, published_at: 0 };
  await site.db.updateTable('episodes').set(edit).where('id', '=', idOf.Edited).execute();
  await site.db.deleteFrom('episodes').where('id', '=', idOf.Deleted).execute();
  publish([episode('Kept'), '<item><title>Only words</title></item>'], tags);
  expect(unmet(bodyOf(await owner.post(`${path}/comparison`)).comparison.checks)).toEqual([
    'Missing here: 1 episode. “Deleted”',
    'No longer in the old feed, but kept: 1 episode. “Dropped”',
    'Another date: 1 episode. “Edited”',
    'Another title: 1 episode. “Edited”',
    'Another season or number: 1 episode. “Edited”',
    'Items with no audio will not carry over. The old feed has 1.',
    'Some tags will not carry over. podcast:value',
  ]);
});

test('the cut-over waits for an episode that came at the last moment', async () => {
  const { site, host, owner, episode, list, publish } = await openShow();
  const { id, path, copy, settle } = await list([episode('One')]);
  await copy();
  publish([episode('Late'), episode('One')]);
  const refused = await owner.post(`${path}/cut-over`, {});
  expect(refused.body.detail).toMatch(/^The audio of 1 episode is not copied yet\./);
  await settle();
  const moved = bodyOf(await owner.post(`${path}/cut-over`, {}));
  expect(moved.state).toBe('moved');
  expect(unmet(moved.redirect_checklist)).toContain(
    "Redirect the old feed. In your old host's settings, set a permanent (301) redirect to the new feed.",
  );
  expect(bodyOf(await owner.get(`/api/programs/${id}`)).kind).toBe('hosted');
  expect((await site.guest.get(`/programs/${id}/feed.xml`)).text).not.toContain(host.origin);
  expect((await owner.delete(path)).status).toBe(409);

  const check = async () => redirectOf(bodyOf(await owner.post(`${path}/redirect-check`)));
  expect(await check()).toBe('todo');
  host.redirect('/feed.xml', ourFeed('another'));
  expect(await check()).toBe('failed');
  host.redirect('/feed.xml', ourFeed(id), 302);
  expect(await check()).toBe('warning');
  host.redirect('/feed.xml', ourFeed(id));
  expect(await check()).toBe('passed');
});

test('the owner may accept audio that stays outside, or a feed that cannot be read', async () => {
  const { site, host, owner, list } = await openShow();
  const url = `${host.origin}/gone.mp3`;
  const { id, path, copy } = await list([item({ url })]);
  await copy();
  host.serve('/feed.xml', '', {}, 500);
  expect((await owner.post(`${path}/cut-over`, {})).status).toBe(409);
  const move = bodyOf(await owner.post(`${path}/cut-over`, { accept_incomplete: true }));
  expect(move).toMatchObject({ state: 'moved', episodes: { outside: 1 } });
  expect((await site.guest.get(`/programs/${id}/feed.xml`)).text).toContain(url);
});

test('a redirect that comes early makes the cut-over by itself', async () => {
  const { site, host, episode, list } = await openShow();
  const { id, copy, settle, passHours } = await list([episode('One')]);
  await copy();
  host.redirect('/feed.xml', ourFeed(id));
  await passHours(2);
  const move = await settle();
  expect([move.state, redirectOf(move)]).toEqual(['moved', 'passed']);
  expect((await site.guest.get(`/programs/${id}/feed.xml`)).status).toBe(200);
});

test('a show whose old address redirects before the start is still copied', async () => {
  const { site, host, audio, episode, list } = await openShow();
  const { id, copy } = await list([episode('One')]);
  host.redirect('/feed.xml', ourFeed(id));
  expect((await copy()).state).toBe('moved');
  expect(await audioOf(site, id)).toEqual({ One: audio });
});

test('cancelling removes the copies, and the move can start again', async () => {
  const { site, host, owner, audio, episode, list } = await openShow();
  const { id, path, copy, settle } = await list([episode('One')]);
  await copy();
  bodyOf(await owner.delete(path));
  expect((await settle()).state).toBe('not-started');
  expect(await audioOf(site, id)).toEqual({ One: `${host.origin}/One.mp3` });
  expect((await site.files()).filter((file) => file.includes('audio'))).toEqual([]);
  await copy();
  expect(await audioOf(site, id)).toEqual({ One: audio });
});

test('cancelling during a download leaves no file behind', async () => {
  const { site, owner, audio, episode, list } = await openShow();
  const { path, copy } = await list([
    episode('One', async (_, response) => (await owner.delete(path), response.end(audio))),
  ]);
  expect((await copy()).state).toBe('not-started');
  expect((await site.files()).filter((file) => !file.includes('cover'))).toEqual([]);
});

test('the cut-over is refused while the old feed cannot be read', async () => {
  const { host, owner, episode, list } = await openShow();
  const { path, copy } = await list([episode('One')]);
  await copy();
  host.serve('/feed.xml', '', {}, 500);
  expect((await owner.post(`${path}/cut-over`, {})).body.detail).toMatch(
    /^To cut over, accept an incomplete move\. The old feed could not be read\. .* answered 500/,
  );
});
