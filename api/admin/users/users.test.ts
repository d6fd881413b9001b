import { expect, test } from 'vitest';
import { openSite, registrationOf } from '../../../tests/support/api.ts';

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

test('the last admin cannot be demoted or suspended', async () => {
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
  expect((await root.get('/api/user')).body).toMatchObject({ role: 'admin', suspended: false });
});

test('of two admins who step down together, one stays', async () => {
  const site = await openSite();
  const admins = [await site.admin('one'), await site.admin('two')];
  const answers = await Promise.all(
    admins.map((admin) => admin.post(`/api/admin/users/${admin.id}`, { role: 'user' })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
});

test('a suspended member is signed out and hidden until the admin lifts it', async () => {
  const site = await openSite();
  const [root, ada] = [await site.admin(), await site.member('ada')];
  const browser = await site.browser();
  await root.post('/api/admin/users/ada', { suspended: true });

  expect((await ada.get('/api/user')).status).toBe(401);
  expect((await browser.post('/api/login', registrationOf('ada'))).body).toMatchObject({
    status: 403,
    detail: "This account is suspended. Ask the site's admin.",
  });
  await browser.post('/api/forgot-password', { email: ada.email });
  expect(await site.outbox()).toEqual([]);
  expect((await browser.get('/api/users')).body.data).toMatchObject([{ user_id: 'root' }]);
  for (const path of ['users/ada', 'user/programs?user_id=ada', 'episodes?user_id=ada']) {
    expect((await browser.get(`/api/${path}`)).status).toBe(404);
  }

  await root.post('/api/admin/users/ada', { suspended: false });
  expect((await ada.get('/api/user')).status).toBe(401);
  expect((await browser.post('/api/login', registrationOf('ada'))).status).toBe(200);
});
