import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  joinTeam,
  openSite,
  registrationOf,
} from '../../../tests/support/api.ts';

test("an admin changes a member's verification and role, which holds at once", async () => {
  const site = await openSite();
  const [root, ada] = [await site.admin(), await site.member('ada', { verified: false })];

  const { body } = await root.post(`/api/admin/users/${ada.id}`, { email_verified: true });
  expect(body).toMatchObject({ role: 'user', email_verified: true, suspended: false });
  expect((await ada.post('/api/admin/users/ada', { role: 'admin' })).status).toBe(403);

  await root.post('/api/admin/users/ada', { role: 'admin' });
  expect((await ada.post('/api/admin/users/root', { role: 'user' })).status).toBe(200);
  expect((await root.post('/api/admin/users/ada', {})).status).toBe(403);
  expect((await ada.post('/api/admin/users/nobody', {})).status).toBe(404);
});

test('the last admin cannot be demoted, suspended or deleted', async () => {
  const site = await openSite();
  const root = await site.admin();
  await site.admin('away');
  await root.post('/api/admin/users/away', { suspended: true });

  for (const change of [{ role: 'user' }, { suspended: true }]) {
    expect((await root.post('/api/admin/users/root', change)).body).toMatchObject({
      status: 409,
      detail: 'This is the last admin. Make someone else an admin first.',
    });
  }
  expect((await root.delete('/api/admin/users/root')).status).toBe(409);
  expect((await root.get('/api/user')).body).toMatchObject({ role: 'admin', suspended: false });
  expect((await root.get('/api/admin/audit')).body.data).toMatchObject([{ kind: 'user.suspend' }]);
});

const REMOVALS = {
  demote: (admin) => admin.post(`/api/admin/users/${admin.id}`, { role: 'user' }),
  suspend: (admin) => admin.post(`/api/admin/users/${admin.id}`, { suspended: true }),
  delete: (admin) => admin.delete(`/api/admin/users/${admin.id}`),
};

test.for([
  ['demote', 'demote'],
  ['suspend', 'demote'],
  ['delete', 'suspend'],
  ['delete', 'delete'],
])('of two admins who %s and %s themselves together, one stays', async ([first, second]) => {
  const site = await openSite();
  const [one, two] = [await site.admin('one'), await site.admin('two')];
  const answers = await Promise.all([REMOVALS[first](one), REMOVALS[second](two)]);
  expect(answers.filter(({ status }) => status === 409)).toHaveLength(1);

  const stayer = answers[0].status === 409 ? one : two;
  const { total } = bodyOf(await stayer.get('/api/admin/users?role=admin&status=active'));
  expect(total).toBe(1);
});

test('a suspended member is signed out and hidden until the admin lifts it', async () => {
  const site = await openSite();
  const [root, ada] = [await site.admin(), await site.member('ada')];
  const browser = await site.browser();
  await root.post('/api/admin/users/ada', { suspended: true, reason: 'Sold fog.' });
  await root.post('/api/admin/users/ada', { suspended: true });

  expect((await ada.get('/api/user')).status).toBe(401);
  expect((await browser.post('/api/login', registrationOf('ada'))).body).toMatchObject({
    status: 403,
    detail: 'This account is suspended. The reason: Sold fog.',
  });
  await browser.post('/api/forgot-password', { email: ada.email });
  expect(await site.outbox()).toMatchObject([
    {
      to: ada.email,
      subject: 'Your account was suspended',
      text: expect.stringContaining('Sold fog.'),
    },
  ]);
  expect((await browser.get('/api/users')).body.data).toMatchObject([{ user_id: 'root' }]);
  for (const path of ['users/ada', 'user/programs?user_id=ada', 'episodes?user_id=ada']) {
    expect((await browser.get(`/api/${path}`)).status).toBe(404);
  }

  await root.post('/api/admin/users/ada', { suspended: false });
  expect((await ada.get('/api/user')).status).toBe(401);
  expect((await browser.post('/api/login', registrationOf('ada'))).status).toBe(200);
});

test('members are found by name, handle or address, filtered, sorted and paged', async () => {
  const site = await openSite();
  const root = await site.admin();
  await createProgram(await site.member('ada'));
  await site.member('bob', { verified: false });
  await site.member('cy_d');
  await root.post('/api/admin/users/cy_d', { suspended: true });
  const list = async (query) => bodyOf(await root.get(`/api/admin/users?${query}`));
  const handles = async (query) => (await list(query)).data.map(({ user_id }) => user_id);

  expect(await handles('')).toEqual(['cy_d', 'bob', 'ada', 'root']);
  expect(await handles('q=BOB@example')).toEqual(['bob']);
  expect(await handles('q=@cy_')).toEqual(['cy_d']);
  expect(await handles('role=admin')).toEqual(['root']);
  expect(await handles('status=unverified')).toEqual(['bob']);
  expect(await handles('status=suspended')).toEqual(['cy_d']);

  const first = await list('sort=name&order=asc&limit=1');
  expect(first).toMatchObject({ total: 4, data: [{ user_id: 'ada', program_count: 1 }] });
  expect(await handles(`sort=name&order=asc&cursor=${first.next_cursor}`)).toEqual([
    'bob',
    'cy_d',
    'root',
  ]);
});

test('deleting a member takes what the plan says, and waits for a shared program', async () => {
  const site = await openSite();
  const [root, ada, bob] = [await site.admin(), await site.member('ada'), await site.member('bob')];
  const episode = await createEpisode(ada);
  const shared = await createProgram(ada, { title: 'Duet' });
  await joinTeam(ada, shared.id, bob);

  expect(bodyOf(await root.get('/api/admin/users/ada/deletion'))).toMatchObject({
    programs: [{ title: 'Night Shift', episode_count: 1 }],
    shared_programs: [{ title: 'Duet' }],
  });
  expect((await root.delete('/api/admin/users/ada')).status).toBe(409);
  bodyOf(await root.post('/api/programs/delete', { id: shared.id }));
  bodyOf(await root.delete('/api/admin/users/ada?reason=Asked+by+letter'));

  expect((await root.get(`/api/episodes/${episode.id}`)).status).toBe(404);
  expect((await ada.get('/api/user')).status).toBe(401);
  expect(await site.outbox()).toMatchObject([
    { to: ada.email, text: expect.stringContaining('Asked by letter') },
  ]);
});

test('a copied link confirms an address or resets a password, once', async () => {
  const site = await openSite();
  const root = await site.admin();
  await site.member('ada', { verified: false });
  const browser = await site.browser();
  const makeLink = (purpose) => root.post('/api/admin/users/ada/link', { purpose });
  const tokenOf = async (purpose) =>
    bodyOf(await makeLink(purpose))
      .url.split(/[=/]/)
      .at(-1);

  bodyOf(await browser.post('/api/verify-email', { token: await tokenOf('verify-email') }));
  expect((await makeLink('verify-email')).status).toBe(409);

  const [replaced, token] = [await tokenOf('reset-password'), await tokenOf('reset-password')];
  const password = 'another long one';
  const reset = async (token) =>
    (await browser.post('/api/reset-password', { token, password })).status;
  expect([await reset(replaced), await reset(token), await reset(token)]).toEqual([422, 204, 422]);
  bodyOf(await browser.post('/api/login', { email: 'ada@example.org', password }));
  expect((await root.get('/api/admin/audit')).text).not.toContain(token);
});
