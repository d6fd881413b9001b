import { expect, test } from 'vitest';
import { openSite, passTime, PASSWORD } from '../../tests/support/api.ts';
import { MINUTE_MS } from '../platform/units.ts';

async function forgotPassword(options) {
  const site = await openSite();
  const ada = await site.member('ada', options);
  await site.worker.drain();
  const browser = await site.browser();
  const forged = { host: 'other.example.org', 'x-forwarded-host': 'other.example.org' };
  await browser.post('/api/forgot-password', { email: ada.email }, forged);
  const { token, link } = (await site.outbox()).at(-1);
  return {
    site,
    ada,
    link,
    reset: (password) => browser.post('/api/reset-password', { token, password }),
    logIn: (password) => browser.post('/api/login', { email: ada.email, password }),
    isValid: async () =>
      (await browser.post('/api/tokens/check', { purpose: 'reset-password', token })).body.valid,
  };
}

test('a member chooses a new password, which ends their other logins', async () => {
  const { ada, link, reset, logIn } = await forgotPassword();
  expect(link).toMatch(/^https:\/\/radio\.example\.org\/reset-password\/[\w-]{43}$/);
  expect((await ada.get('/api/user')).status).toBe(200);

  expect((await reset('battery staple')).status).toBe(204);
  expect((await ada.get('/api/user')).status).toBe(401);
  expect((await logIn(PASSWORD)).status).toBe(401);
  expect((await logIn('battery staple')).status).toBe(200);
});

test('the link works once, even when used twice at the same moment', async () => {
  const { reset, isValid } = await forgotPassword();
  const answers = await Promise.all([reset('first choice'), reset('second choice')]);
  expect(answers.map(({ status }) => status).sort()).toEqual([204, 422]);
  expect(await isValid()).toBe(false);
});

test('the link survives a look and a short password, but not an hour', async () => {
  const { reset, isValid } = await forgotPassword();
  expect((await reset('short')).status).toBe(422);
  passTime(59 * MINUTE_MS);
  expect([await isValid(), await isValid()]).toEqual([true, true]);

  passTime(MINUTE_MS);
  expect(await isValid()).toBe(false);
  expect((await reset('battery staple')).body.errors).toEqual({
    token: ['This link has expired or was already used. Ask for a new one.'],
  });
});

test('asking again replaces the earlier link', async () => {
  const { site, ada, isValid } = await forgotPassword();
  await site.guest.post('/api/forgot-password', { email: ada.email });
  await site.worker.drain();
  expect(await isValid()).toBe(false);
});

test('a reset confirms the address too', async () => {
  const { reset, logIn } = await forgotPassword({ verified: false });
  await reset('battery staple');
  expect((await logIn('battery staple')).body.user.email_verified).toBe(true);
});

test('a login that races with a reset does not outlast it', async () => {
  const { site, reset, logIn } = await forgotPassword();
  await Promise.all([reset('battery staple'), logIn(PASSWORD), logIn(PASSWORD)]);
  expect(await site.db.selectFrom('sessions').selectAll().execute()).toEqual([]);
});

test('the answer does not tell who has an account', async () => {
  const site = await openSite();
  await site.member('ada');
  const ask = (email) => site.guest.post('/api/forgot-password', { email });

  const known = await ask('ada@example.org');
  expect(known).toMatchObject({ status: 202, text: '' });
  expect(await ask('nobody@example.org')).toEqual(known);
  expect(await site.outbox()).toMatchObject([{ to: 'ada@example.org' }]);
});
