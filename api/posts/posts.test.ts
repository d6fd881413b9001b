import { expect, test } from 'vitest';
import {
  bodyOf,
  formOf,
  openSite,
  passTime,
  picture,
  setClock,
  titlesOf,
} from '../../tests/support/api.ts';

const write = async (author, fields = {}) => {
  passTime(1000);
  return bodyOf(await author.post('/api/posts', { title: 'News', body: 'Hello.', ...fields }));
};
const png = (width, height) => picture(width, height).png().toBuffer();

test('a member posts in Markdown, and typed markup stays text', async () => {
  const site = await openSite();
  const ada = await site.member();
  const body = '**Back** <img src=x>\r\n[go](javascript:alert(1))';
  const created = await ada.post('/api/posts', formOf({ title: ' <b>News</b> ', body }));
  const body_html = '<p><strong>Back</strong> &lt;img src=x&gt;<br>\n[go](javascript:alert(1))</p>';

  expect(created.status).toBe(201);
  const read = await site.guest.get(`/api/posts/${created.body.id}`);
  expect(read.body).toMatchObject({
    title: '<b>News</b>',
    body_html,
    summary: 'Back <img src=x> [go](javascript:alert(1))',
    author: { user_id: 'ada' },
    picture: null,
    is_announcement: false,
    edited_at: null,
    permissions: { edit: false, delete: false },
  });
  expect(read.text).not.toContain(ada.email);
  expect((await ada.post('/api/posts/preview', { body })).body).toEqual({ body_html });
});

test.each([
  ['title', { title: ' ' }, 422],
  ['title', { title: 'x'.repeat(201) }, 422],
  ['body', { body: ' \n' }, 422],
  ['body', { body: 'x'.repeat(20_001) }, 422],
  ['picture', { picture: Buffer.from('no picture') }, 415],
])('a bad %s is refused, and nothing is stored', async (field, fields, status) => {
  const site = await openSite();
  const ada = await site.member();
  const refusal = await ada.post('/api/posts', { title: 'News', body: 'Hello.', ...fields });

  expect([refusal.status, Object.keys(refusal.body.errors)]).toEqual([status, [field]]);
  expect(titlesOf(await ada.get('/api/posts'))).toEqual([]);
  expect(await site.files()).toEqual([]);
});

test('posting takes a confirmed address, and is limited to 20 an hour', async () => {
  setClock('2030-01-01T00:00:00Z');
  const site = await openSite();
  const [ada, bob] = [await site.member(), await site.member('bob', { verified: false })];
  const attempt = async (caller) =>
    (await caller.post('/api/posts', { title: 'News', body: 'Hello.' })).status;

  expect([await attempt(site.guest), await attempt(bob)]).toEqual([401, 403]);
  for (let count = 0; count < 20; count += 1) await write(ada);
  expect(await attempt(ada)).toBe(429);
  passTime(3_600_000);
  expect(await attempt(ada)).toBe(201);
});

test("the list gives one member's or the announcements, and nothing of a suspended member", async () => {
  const site = await openSite();
  const [ada, bob, root] = [await site.member(), await site.member('bob'), await site.admin()];
  const { id } = await write(ada, { title: 'A' });
  expect((await write(root, { title: 'R' })).is_announcement).toBe(true);
  await write(bob, { title: 'B' });
  const list = (query) => site.guest.get(`/api/posts?${query}`);

  const first = await list('limit=2');
  expect(titlesOf(first)).toEqual(['B', 'R']);
  expect(titlesOf(await list(`cursor=${first.body.next_cursor}`))).toEqual(['A']);
  expect(titlesOf(await list('role=admin'))).toEqual(['R']);
  expect(titlesOf(await list('user_id=ada'))).toEqual(['A']);
  expect(titlesOf(await list(`user_id=${bob.id}`))).toEqual(['B']);

  await root.post('/api/admin/users/ada', { suspended: true });
  expect(titlesOf(await list(''))).toEqual(['B', 'R']);
  expect((await list('user_id=ada')).status).toBe(404);
  expect((await site.guest.get(`/api/posts/${id}`)).status).toBe(404);
  expect((await site.guest.get('/sitemap.xml')).text).not.toContain(id);
});

test('only the author edits, and the author or an admin deletes', async () => {
  const site = await openSite();
  const [ada, bob, root] = [await site.member(), await site.member('bob'), await site.admin()];
  const [path, other] = [
    `/api/posts/${(await write(ada)).id}`,
    `/api/posts/${(await write(ada)).id}`,
  ];

  expect((await bob.post(path, { title: 'Mine' })).status).toBe(403);
  expect((await root.post(path, { title: 'Mine' })).status).toBe(403);
  expect((await bob.delete(path)).status).toBe(403);
  expect((await root.delete(path)).status).toBe(204);
  expect((await ada.delete(other)).status).toBe(204);
  expect((await ada.post(path, { title: 'Late' })).status).toBe(404);
  expect(titlesOf(await ada.get('/api/posts'))).toEqual([]);
});

test('a post is marked as edited only when something changed', async () => {
  const ada = await (await openSite()).member();
  const path = `/api/posts/${(await write(ada, { body: 'One\ntwo' })).id}`;
  passTime(1000);

  const same = await ada.post(path, formOf({ title: 'News', body: 'One\r\ntwo', picture_alt: '' }));
  expect(same.body.edited_at).toBeNull();
  expect((await ada.post(path, { body: '*New*' })).body).toMatchObject({
    title: 'News',
    body_html: '<p><em>New</em></p>',
    edited_at: new Date().toISOString(),
  });
});

test('a picture is kept, replaced and removed, and leaves no file behind', async () => {
  const site = await openSite();
  const ada = await site.member();
  const post = await write(ada, { picture: await png(800, 400), picture_alt: 'A mast' });
  const path = `/api/posts/${post.id}`;
  const change = async (fields) => bodyOf(await ada.post(path, fields)).picture;
  const countFiles = async () => (await site.worker.drain(), (await site.files()).length);

  expect(post.picture).toMatchObject({ alt: 'A mast', width: 800, height: 400 });
  expect(await change({ title: 'Again' })).toEqual(post.picture);
  expect((await ada.post(path, { title: 'Lost', picture: Buffer.from('x') })).status).toBe(415);
  expect((await ada.get(path)).body).toMatchObject({ title: 'Again', picture: post.picture });

  expect(await change({ picture: await png(300, 600) })).toMatchObject({ alt: '', width: 300 });
  expect(await countFiles()).toBe(2);
  expect(await change({ remove_picture: true })).toBeNull();
  expect(await countFiles()).toBe(0);
  await change({ picture: await png(50, 50) });
  await ada.delete(path);
  expect(await countFiles()).toBe(0);
});
