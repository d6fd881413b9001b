import { expect, test } from 'vitest';
import { openSite, passTime, PASSWORD, registrationOf } from '../../tests/support/api.ts';
import { DAY_MS } from '../platform/units.ts';
import { prepareFirstAdmin } from './setup.ts';

const ADMIN = { ADMIN_EMAIL: 'Root@example.org', ADMIN_PASSWORD: PASSWORD };

const setupToken = async (site) => (await prepareFirstAdmin(site.platform)).split('=')[1];
const setUp = (browser, token, handle = 'ada') =>
  browser.post('/api/setup', { ...registrationOf(handle), token, site_name: 'Harbour Radio' });

test('the set-up link names the site and signs its admin in, ready to publish', async () => {
  const site = await openSite();
  const browser = await site.browser();
  expect((await browser.get('/api/site')).body.needs_setup).toBe(true);
  const [address, token] = (await prepareFirstAdmin(site.platform)).split('=');
  expect(address).toBe('https://radio.example.org/setup?token');

  expect((await setUp(browser, token)).status).toBe(201);
  expect((await browser.get('/api/user')).body).toMatchObject({
    role: 'admin',
    email_verified: true,
  });
  expect((await browser.get('/api/site')).body).toMatchObject({
    name: 'Harbour Radio',
    needs_setup: false,
  });
  expect(await prepareFirstAdmin(site.platform)).toBeUndefined();
});

test('a wrong or day-old link says how to get a new one', async () => {
  const site = await openSite();
  const old = await setupToken(site);
  passTime(DAY_MS);
  for (const token of ['wrong', old]) {
    expect((await setUp(await site.browser(), token)).body.errors).toEqual({
      token: ['This link has expired or was already used. Start Skywave again to get a new one.'],
    });
  }
});

test('a taken handle costs neither the link nor the name of the site', async () => {
  const site = await openSite();
  await site.member('ada');
  const [browser, token] = [await site.browser(), await setupToken(site)];

  expect((await setUp(browser, token, 'ada')).status).toBe(422);
  expect((await browser.get('/api/site')).body.name).toBe('Skywave');
  expect((await setUp(browser, token, 'grace')).status).toBe(201);
});

test('of two links used at once, one makes an admin', async () => {
  const site = await openSite();
  const tokens = [await setupToken(site), await setupToken(site)];
  const browser = await site.browser();
  const answers = await Promise.all(tokens.map((token, n) => setUp(browser, token, `ada${n}`)));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
});

test('ADMIN_EMAIL makes a verified admin in place of a link', async () => {
  const site = await openSite(ADMIN);
  await site.member('admin');
  expect(await prepareFirstAdmin(site.platform)).toBeUndefined();

  const { body } = await (await site.browser()).post('/api/login', registrationOf('root'));
  expect(body.user).toMatchObject({ user_id: 'admin2', role: 'admin', email_verified: true });
});

test('ADMIN_EMAIL does not promote whoever registered that address', async () => {
  const site = await openSite(ADMIN);
  await site.member('root');
  await expect(prepareFirstAdmin(site.platform)).rejects.toThrow(
    'ADMIN_EMAIL already belongs to a member. Choose another address.',
  );
});
