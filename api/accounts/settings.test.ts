import { expect, test } from 'vitest';
import { bodyOf, createProgram, openSite, PASSWORD, passTime } from '../../tests/support/api.ts';
import { DAY_MS } from '../platform/units.ts';

const NEW_PASSWORD = { current_password: PASSWORD, new_password: 'battery staple' };

async function openAccount({ verified = true } = {}) {
  const site = await openSite();
  const ada = await site.member('ada', { verified });
  const lastMailTo = async (address) => (await site.outbox()).findLast(({ to }) => to === address);
  return {
    ...{ site, ada, lastMailTo },
    async logIn(email = ada.email, password = PASSWORD) {
      const browser = await site.browser();
      return { ...browser, status: (await browser.post('/api/login', { email, password })).status };
    },
    async askFor(email) {
      bodyOf(await ada.post('/api/user/address-change', { email, password: PASSWORD }));
      return (await lastMailTo(email)).token;
    },
    async resetToken() {
      await site.guest.post('/api/forgot-password', { email: ada.email });
      return (await lastMailTo(ada.email)).token;
    },
    reset: (token) => site.guest.post('/api/reset-password', { token, password: PASSWORD }),
    confirm: async (token) => (await site.guest.post('/api/confirm-address', { token })).status,
  };
}

test('a new password ends other logins and mailed links, and is announced', async () => {
  const { ada, logIn, askFor, resetToken, reset, confirm, lastMailTo } = await openAccount();
  const [phone, move, token] = [await logIn(), await askFor('new@example.org'), await resetToken()];

  bodyOf(await ada.post('/api/user/password/update', NEW_PASSWORD));
  expect((await ada.get('/api/user')).status).toBe(200);
  expect((await phone.get('/api/user')).status).toBe(401);
  expect([(await reset(token)).status, await confirm(move)]).toEqual([422, 422]);
  expect((await logIn()).status).toBe(401);
  expect((await logIn(ada.email, 'battery staple')).status).toBe(200);
  expect((await lastMailTo(ada.email)).subject).toBe('Your password was changed');
});

test('a wrong password is a fault of its field, and ten are allowed in all, also to admins', async () => {
  const admin = await (await openSite()).admin();
  const guesses = [
    ['/api/user/password/update', 'current_password'],
    ['/api/user/address-change', 'password'],
    ['/api/user/delete', 'password'],
  ];
  for (let attempt = 0; attempt < 10; attempt += 1) {
    const [path, field] = guesses[attempt % 3];
    const fields = { ...NEW_PASSWORD, email: 'new@example.org', [field]: 'wrong' };
    const { status, body } = await admin.post(path, fields);
    expect([status, body.errors]).toEqual([422, { [field]: ['This is not your password.'] }]);
  }
  expect((await admin.post('/api/user/password/update', NEW_PASSWORD)).status).toBe(429);
});

test('an address changes only by its link, which kills those sent to the old one', async () => {
  const account = await openAccount({ verified: false });
  const { site, ada, logIn, askFor, resetToken, reset, confirm, lastMailTo } = account;
  const [verification, oldReset] = [await lastMailTo(ada.email), await resetToken()];
  const token = await askFor('new@example.org');

  expect((await lastMailTo(ada.email)).subject).toBe('Your address is about to change');
  expect(
    JSON.stringify(await site.db.selectFrom('address_changes').selectAll().execute()),
  ).not.toContain(token);
  const check = await site.guest.post('/api/confirm-address/check', { token });
  expect(check.body).toEqual({ user_id: 'ada' });
  expect((await logIn('new@example.org')).status).toBe(401);

  expect((await Promise.all([confirm(token), confirm(token)])).sort()).toEqual([200, 422]);
  expect(bodyOf(await ada.get('/api/user'))).toMatchObject({
    email: 'new@example.org',
    email_verified: true,
  });
  expect((await logIn()).status).toBe(401);
  expect((await reset(oldReset)).status).toBe(422);
  const verify = await site.guest.post('/api/verify-email', { token: verification.token });
  expect(verify.status).toBe(422);
  expect((await lastMailTo(ada.email)).subject).toBe('Your address was changed');
});

test('a link dies when it is replaced, cancelled, a day old, or the password is reset', async () => {
  const { ada, askFor, confirm, reset, resetToken } = await openAccount();
  const pending = async () => bodyOf(await ada.get('/api/user/address-change')).pending;
  const [replaced, cancelled] = [await askFor('a@example.org'), await askFor('b@example.org')];
  expect([await confirm(replaced), (await pending()).email]).toEqual([422, 'b@example.org']);
  bodyOf(await ada.delete('/api/user/address-change'));
  expect([await confirm(cancelled), await pending()]).toEqual([422, null]);

  const late = await askFor('c@example.org');
  passTime(DAY_MS + 1);
  expect([await confirm(late), await pending()]).toEqual([422, null]);

  const unwanted = await askFor('d@example.org');
  bodyOf(await reset(await resetToken()));
  expect(await confirm(unwanted)).toBe(422);
});

test('an address that is taken, before or meanwhile, is refused', async () => {
  const { site, ada, askFor, confirm } = await openAccount();
  const token = await askFor('grace@example.org');
  await site.member('grace');
  expect(await confirm(token)).toBe(409);

  const faultOf = async (email) =>
    (await ada.post('/api/user/address-change', { email, password: PASSWORD })).body.errors.email;
  expect(await faultOf(' Grace@example.org')).toEqual(['This address already has an account']);
  expect(await faultOf(ada.email)).toEqual(['This is your address already']);
});

test('signing out everywhere spares stream keys unless asked', async () => {
  const { site, ada, logIn } = await openAccount();
  const { id } = await createProgram(ada, { kind: 'radio' });
  bodyOf(await ada.post(`/api/programs/${id}/stream-key`));
  const keys = () => site.db.selectFrom('stream_keys').select('program_id').execute();
  const [phone, grace] = [await logIn(), await site.member('grace')];

  bodyOf(await phone.post('/api/logout/everywhere'));
  expect(phone.cookies.has('auth-token')).toBe(false);
  expect((await ada.get('/api/user')).status).toBe(401);
  expect((await grace.get('/api/user')).status).toBe(200);
  expect(await keys()).toHaveLength(1);
  bodyOf(await (await logIn()).post('/api/logout/everywhere', { revoke_stream_keys: true }));
  expect(await keys()).toEqual([]);
});
