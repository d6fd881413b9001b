import { expect, test } from 'vitest';
import { bodyOf, openSite, PASSWORD } from '../../tests/support/api.ts';
import { createAdmin, recoverAdmin } from './server-admin.ts';

const email = 'ada@example.org';

test('an admin made on the server chooses a password at a link that works once', async () => {
  const site = await openSite();
  const { handle, link } = await createAdmin(site.platform, { email, name: 'Ada' });
  expect(handle).toBe('admin');

  const browser = await site.browser();
  const token = link.replace('https://radio.example.org/reset-password/', '');
  const reset = () => browser.post('/api/reset-password', { token, password: 'a new password' });
  bodyOf(await reset());
  expect((await reset()).status).toBe(422);
  const { user } = bodyOf(await browser.post('/api/login', { email, password: 'a new password' }));
  expect(user).toMatchObject({ name: 'Ada', role: 'admin', email_verified: true });
});

test('recovery shuts out whoever had the account, and is audited', async () => {
  const site = await openSite();
  const root = await site.admin();
  const ada = await site.member('ada', { verified: false });
  const earlier = await recoverAdmin(site.platform, { email });
  bodyOf(
    await root.post('/api/admin/users/ada', {
      role: 'user',
      suspended: true,
      email_verified: false,
    }),
  );

  const granted = await recoverAdmin(site.platform, { email, password: 'a new password' });
  expect(granted).toEqual({ handle: 'ada' });

  const browser = await site.browser();
  const token = earlier.link.split('/').at(-1);
  expect((await ada.get('/api/admin/audit')).status).toBe(401);
  expect((await browser.post('/api/reset-password', { token, password: PASSWORD })).status).toBe(
    422,
  );
  expect((await browser.post('/api/login', { email, password: PASSWORD })).status).toBe(401);
  const { user } = bodyOf(await browser.post('/api/login', { email, password: 'a new password' }));
  expect(user).toMatchObject({ role: 'admin', email_verified: true });
  expect(bodyOf(await browser.get('/api/admin/audit')).data[0]).toMatchObject({
    kind: 'user.recover-on-server',
    admin: null,
    member: { user_id: 'ada' },
  });
});

test('each refusal names the other command', async () => {
  const site = await openSite();
  await site.admin();
  await expect(
    createAdmin(site.platform, { email: 'root@example.org', name: 'R' }),
  ).rejects.toThrow(
    'root@example.org already has an account. "skywave admin recover root@example.org" makes it an admin.',
  );
  await expect(recoverAdmin(site.platform, { email })).rejects.toThrow(
    'No account has the address ada@example.org. The admins are root@example.org. "skywave admin create" makes a new one.',
  );
});
