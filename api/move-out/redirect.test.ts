import { expect, test } from 'vitest';
import { serveOnLoopback } from '../../tests/support/api-server.ts';
import { bodyOf, createEpisode, createProgram, openSite } from '../../tests/support/api.ts';
import { wavFile } from '../../tests/support/audio.ts';
import { item, registerFeed, rss, startFeedHost } from '../../tests/support/feed-host.ts';

async function openMove(settings = {}) {
  const site = await openSite({ FETCH_HOSTS: '127.0.0.1', ...settings });
  const [ada, host] = [await site.member('ada'), await startFeedHost()];
  const program = await createProgram(ada);
  const add = (title, status) => createEpisode(ada, { program_id: program.id, title, status });
  const [one, two] = [await add('One'), await add('Two')];
  await add('Draft', 'draft');
  const path = `/api/programs/${program.id}/move-out`;
  const copyOf = (episodes, tags = '') =>
    rss({ tags, items: episodes.map(({ title, guid }) => item({ title, guid })) });
  return {
    ...{ site, ada, host, program, one, two, path, copyOf },
    whole: host.serve('/whole.xml', copyOf([one, two])),
    async answer(method = 'get') {
      const { status, headers } = await site.guest[method](`/programs/${program.id}/feed.xml`);
      return [status, headers.location];
    },
  };
}

const states = ({ checks }) => Object.fromEntries(checks.map(({ id, state }) => [id, state]));

test('guids are compared over all pages, and comparing changes nothing', async () => {
  const { ada, host, program, one, two, path, copyOf, answer } = await openMove();
  const next = host.serve('/2.xml', copyOf([one]));
  const tags = `<atom:link rel="next" href="${next}"/><podcast:guid>${program.guid}</podcast:guid>`;
  const feed_url = host.serve('/1.xml', copyOf([two], tags));
  const compare = async () => bodyOf(await ada.post(`${path}/compare`, { feed_url }));

  const complete = await compare();
  expect(complete).toMatchObject({ is_complete: true, missing: [], title: 'Tide Tables' });
  expect(Object.values(states(complete))).toEqual(['passed', 'passed', 'passed', 'passed']);

  host.serve('/2.xml', '', {}, 404);
  const partial = await compare();
  expect(partial.missing).toEqual([{ id: one.id, title: 'One', guid: one.guid }]);
  expect(states(partial)).toMatchObject({ episodes: 'failed', pages: 'warning' });
  expect(await answer()).toEqual([200, undefined]);
});

test('a feed with other guids is refused until the owner accepts that', async () => {
  const { ada, host, one, path, copyOf, answer } = await openMove();
  const feed_url = host.serve('/new.xml', copyOf([one, { title: 'Two', guid: 'their-own' }]));

  expect((await ada.post(path, { feed_url })).status).toBe(409);
  expect(await answer()).toEqual([200, undefined]);
  bodyOf(await ada.post(path, { feed_url, accept_differences: true }));
  expect(await answer()).toEqual([301, feed_url]);
});

test('a published episode that has not reached our feed yet counts as missing', async () => {
  const { ada, program, path, whole } = await openMove();
  const audio = wavFile({ seconds: 1 });
  await createEpisode(ada, { program_id: program.id, title: 'Fresh', audio });

  const { missing } = bodyOf(await ada.post(`${path}/compare`, { feed_url: whole }));
  expect(missing).toMatchObject([{ title: 'Fresh' }]);
});

test('a feed that still plays our audio is not complete', async () => {
  const { ada, host, one, two, path } = await openMove();
  const items = [one, two].map(({ guid, audio_url: url }) => item({ guid, url }));
  const feed_url = host.serve('/new.xml', rss({ items }));

  expect((await ada.post(path, { feed_url })).body.detail).toContain(
    'still plays 2 of the episodes',
  );
});

test('the redirect can be changed and undone', async () => {
  const { site, ada, host, program, one, two, path, copyOf, whole, answer } = await openMove();
  const { etag } = (await site.guest.get(program.feed_url)).headers;
  await ada.post(path, { feed_url: host.redirect('/short', whole) });

  expect([await answer(), await answer('head')]).toEqual([
    [301, whole],
    [301, whole],
  ]);
  expect((await site.guest.get(program.feed_url, { 'if-none-match': etag })).status).toBe(301);
  const other = host.serve('/caf%C3%A9.xml', copyOf([one, two]));
  const changed = await ada.post(path, { feed_url: `${host.origin}/café.xml` });
  expect(changed.body.redirect.feed_url).toBe(other);
  expect(await answer()).toEqual([301, other]);
  await ada.delete(path);
  expect(await answer()).toEqual([200, undefined]);
});

test('the redirect outlives the program and the account', async () => {
  const { site, ada, program, path, whole, answer } = await openMove();
  await ada.post(path, { feed_url: whole });
  bodyOf(await ada.post('/api/programs/delete', { id: program.id }));
  await site.db.deleteFrom('users').where('id', '=', ada.id).execute();
  await site.worker.drain();

  expect(await answer()).toEqual([301, whole]);
});

test('a suspended program neither starts a redirect nor answers with one', async () => {
  const { site, ada, path, whole, answer } = await openMove();
  const setStatus = (status) => site.db.updateTable('programs').set({ status }).execute();
  await ada.post(path, { feed_url: whole });
  await setStatus('suspended');

  expect(await answer()).toEqual([404, undefined]);
  expect((await ada.post(path, { feed_url: whole })).status).toBe(409);
  await setStatus('active');
  expect(await answer()).toEqual([301, whole]);
});

test('a destination that leads back here is refused, whatever the owner accepts', async () => {
  const SITE_URL = await serveOnLoopback((_, response) => response.writeHead(404).end());
  const { site, ada, host, program, one, two, path, copyOf, answer } = await openMove({ SITE_URL });
  const back = `<itunes:new-feed-url>${program.feed_url}</itunes:new-feed-url>`;

  for (const feed_url of [
    program.feed_url,
    host.redirect('/back', program.feed_url, 302),
    host.serve('/alias.xml', (await site.guest.get(program.feed_url)).bytes),
    host.serve('/onward.xml', copyOf([one, two], back)),
  ]) {
    const { status, body } = await ada.post(path, { feed_url, accept_differences: true });
    expect([status, body.errors.feed_url[0]]).toEqual([422, expect.stringContaining(' back ')]);
  }
  expect(await answer()).toEqual([200, undefined]);
});

test('an address that is no feed is refused beside its field', async () => {
  const { ada, host, path } = await openMove();
  const page = host.serve('/page', '<!doctype html><html><body>Hello</body></html>');

  for (const feed_url of [page, `${host.origin}/gone`, '']) {
    const { status, body } = await ada.post(path, { feed_url, accept_differences: true });
    expect([status, Object.keys(body.errors)]).toEqual([422, ['feed_url']]);
  }
});

test('only the owner and admins may do any of it, and not for a mirror', async () => {
  const { site, program, whole } = await openMove();
  const [kay, admin] = [await site.member('kay'), await site.admin()];
  const membership = { program_id: program.id, user_id: kay.id, role: 'host' };
  await site.db.insertInto('program_members').values(membership).execute();
  const tryAll = async (caller, id = program.id) => [
    (await caller.get(`/api/programs/${id}/move-out`)).status,
    (await caller.post(`/api/programs/${id}/move-out/compare`, { feed_url: whole })).status,
    (await caller.post(`/api/programs/${id}/move-out`, { feed_url: whole })).status,
    (await caller.delete(`/api/programs/${id}/move-out`)).status,
    (await caller.get(`/api/programs/${id}/archive.zip`)).status,
  ];

  expect(await tryAll(site.guest)).toEqual([401, 401, 401, 401, 401]);
  expect(await tryAll(kay)).toEqual([403, 403, 403, 403, 403]);
  expect(await tryAll(admin)).toEqual([200, 200, 200, 204, 200]);
  const mirror = await registerFeed(admin, whole);
  expect(await tryAll(admin, mirror.id)).toEqual([409, 409, 409, 409, 409]);
});
