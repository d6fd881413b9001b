import { expect, test } from 'vitest';
import { formOf, openSite, registrationOf } from '../../../tests/support/api.ts';

const WRITE = '/api/episodes/preview';
const NO_HEADER = { 'x-xsrf-token': '' };

async function signedInBrowser() {
  const site = await openSite();
  await site.member('ada');
  const browser = await site.browser();
  await browser.post('/api/login', registrationOf('ada'));
  return browser;
}

test('the CSRF cookie is readable by scripts, and stays the same for other tabs', async () => {
  const browser = await (await openSite()).browser();
  const token = browser.cookies.get('XSRF-TOKEN');
  expect((await browser.get('/api/csrf-cookie')).headers['set-cookie']).toBe(
    `XSRF-TOKEN=${token}; Max-Age=7776000; Path=/; Secure; SameSite=Lax`,
  );
});

test('a site on plain HTTP sets cookies that its browsers keep', async () => {
  const { guest } = await openSite({ SITE_URL: '' });
  expect((await guest.get('/api/csrf-cookie')).headers['set-cookie']).not.toContain('Secure');
});

test('a browser writes with the token in a header or a form field', async () => {
  const browser = await signedInBrowser();
  const fields = { _csrf: browser.cookies.get('XSRF-TOKEN') };

  expect((await browser.post(WRITE, {})).status).toBe(200);
  expect((await browser.post(WRITE, new URLSearchParams(fields), NO_HEADER)).status).toBe(200);
  expect((await browser.post(WRITE, formOf(fields), NO_HEADER)).status).toBe(200);
  expect((await browser.post('/api/logout', formOf(fields), NO_HEADER)).status).toBe(204);
});

test('a cookie alone reads, but cannot write', async () => {
  const browser = await signedInBrowser();
  const refused = [
    await browser.post(WRITE, {}, NO_HEADER),
    await browser.post(WRITE, {}, { 'x-xsrf-token': 'wrong' }),
    await browser.post(WRITE, { _csrf: 'wrong' }, NO_HEADER),
    await browser.post(WRITE, {}, { 'sec-fetch-site': 'same-site' }),
    await browser.post('/api/logout', undefined, NO_HEADER),
    await browser.delete('/api/uploads/any', NO_HEADER),
    await browser.patch('/api/uploads/resumable/any', 'piece', NO_HEADER),
  ];

  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403, 403, 403]);
  expect(refused[0].body.detail).toContain('Reload the page and try again');
  expect((await browser.get('/api/user', NO_HEADER)).status).toBe(200);
});

test('a Bearer token needs no CSRF token, and a wrong one does not borrow the cookie', async () => {
  const browser = await signedInBrowser();
  const bearing = (token) => ({ ...NO_HEADER, authorization: `Bearer ${token}` });

  const token = browser.cookies.get('auth-token');
  expect((await browser.post(WRITE, {}, bearing(token))).status).toBe(200);
  expect((await browser.post(WRITE, {}, bearing('wrong'))).status).toBe(401);
});

test('signing in, registering and setting up need the token too', async () => {
  const { guest } = await openSite();
  for (const path of ['/api/login', '/api/register', '/api/setup']) {
    expect((await guest.post(path, { ...registrationOf('ada'), _csrf: '' })).status).toBe(403);
  }
});
