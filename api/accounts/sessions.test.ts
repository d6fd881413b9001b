import { expect, test } from 'vitest';
import { openSite, passTime, PASSWORD, registrationOf } from '../../tests/support/api.ts';
import { DAY_MS } from '../platform/units.ts';
import { prepareFirstAdmin } from './setup.ts';

test('a member signs in, and gets a token and a cookie that scripts cannot read', async () => {
  const site = await openSite();
  await site.member('ada');
  const browser = await site.browser();
  const login = { email: 'Ada@Example.org', password: PASSWORD };
  const { body, headers } = await browser.post('/api/login', login);

  expect(headers).toMatchObject({
    'set-cookie': `auth-token=${body.token}; Max-Age=7776000; Path=/; HttpOnly; Secure; SameSite=Lax`,
    'cache-control': 'no-store',
  });
  expect(body.user.user_id).toBe('ada');
  expect((await browser.get('/api/user')).body).toEqual(body.user);
});

test('a wrong password and an unknown address get the same answer', async () => {
  const site = await openSite();
  await site.member('ada');
  const browser = await site.browser();
  const logIn = (email) => browser.post('/api/login', { email, password: 'wrong' });

  const known = await logIn('ada@example.org');
  expect(known.body).toMatchObject({
    status: 401,
    detail: 'The e-mail address or password is wrong.',
  });
  expect(await logIn('nobody@example.org')).toEqual(known);
});

test('a password works however a keyboard composes its accents', async () => {
  const browser = await (await openSite()).browser();
  await browser.post('/api/register', { ...registrationOf('ada'), password: 'caf\u00e9 au lait' });
  const login = { email: 'ada@example.org', password: 'cafe\u0301 au lait' };
  expect((await browser.post('/api/login', login)).status).toBe(200);
});

test('signing out ends that login only, and twice is no error', async () => {
  const site = await openSite();
  const phone = await site.member('ada');
  const browser = await site.browser();
  const { token } = (await browser.post('/api/login', registrationOf('ada'))).body;

  expect((await browser.post('/api/logout')).status).toBe(204);
  expect(browser.cookies.has('auth-token')).toBe(false);
  expect((await browser.get('/api/user', { authorization: `Bearer ${token}` })).status).toBe(401);
  expect((await phone.get('/api/user')).status).toBe(200);
  expect((await browser.post('/api/logout')).status).toBe(204);
});

test('a login lasts 90 days, after which public pages still open', async () => {
  const site = await openSite();
  const ada = await site.member();
  passTime(89 * DAY_MS);
  expect((await ada.get('/api/user')).status).toBe(200);

  passTime(DAY_MS);
  expect((await ada.get('/api/user')).status).toBe(401);
  expect((await ada.get('/api/programs')).status).toBe(200);
  await site.worker.drain();
  expect(await site.db.selectFrom('sessions').selectAll().execute()).toEqual([]);
});

test('a copy of the database gives away no password, token, code or IP address', async () => {
  const site = await openSite();
  const ada = await site.member('ada', { verified: false });
  const setupToken = (await prepareFirstAdmin(site.platform)).split('=')[1];
  await site.guest.post('/api/forgot-password', { email: ada.email });
  const mails = await site.outbox();

  const tables = await site.db.introspection.getTables();
  const copy = JSON.stringify(
    await Promise.all(tables.map(({ name }) => site.db.selectFrom(name).selectAll().execute())),
  );
  const code = `"${mails.find((mail) => mail.code).code}"`;
  for (const secret of [PASSWORD, ada.token, setupToken, mails[0].token, mails[1].token, code]) {
    expect(copy).not.toContain(secret);
  }
  expect(copy).not.toContain('127.0.');
  expect(copy).toContain('"$argon2id$v=19$m=19456,t=2,p=1$');
});
