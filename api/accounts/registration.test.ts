import { expect, test } from 'vitest';
import { openSite, PASSWORD, registrationOf, setClock } from '../../tests/support/api.ts';

test('a visitor registers as a plain, unconfirmed member, and is not yet signed in', async () => {
  setClock('2030-01-01T00:00:00Z');
  const browser = await (await openSite()).browser();
  const { status, body } = await browser.post('/api/register', {
    user_id: ' Ada_L ',
    name: ' Ada\nLovelace\0 ',
    email: ' ADA@Example.org ',
    password: PASSWORD,
    role: 'admin',
    email_verified: true,
  });

  expect(status).toBe(201);
  expect(body).toEqual({
    id: expect.stringMatching(/^\w{20}$/),
    user_id: 'ada_l',
    name: 'Ada Lovelace',
    email: 'ada@example.org',
    role: 'user',
    bio: '',
    avatar: null,
    follower_count: 0,
    email_verified: false,
    suspended: false,
    created_at: '2030-01-01T00:00:00.000Z',
  });
  expect((await browser.get('/api/user')).status).toBe(401);
});

test('the handle check says why a handle cannot be had, as registering does', async () => {
  const site = await openSite();
  const ada = await site.member('ada');
  const browser = await site.browser();
  const check = async (user_id) =>
    (await browser.get(`/api/users/check-userid?${new URLSearchParams({ user_id })}`)).body;

  expect(await check('grace')).toEqual({ available: true, message: null });
  for (const [user_id, message] of [
    ['ADA', 'This handle is already taken'],
    ['check-userid', 'This handle is reserved'],
    [ada.id, 'This handle is reserved'],
    ['al', 'You must enter a minimum of 3 characters'],
    ['ada l', 'The space character is not allowed'],
    ['adä', 'The ä character is not allowed'],
  ]) {
    expect(await check(user_id)).toEqual({ available: false, message });
    const { body } = await browser.post('/api/register', { ...registrationOf('grace'), user_id });
    expect(body.errors).toEqual({ user_id: [message] });
  }
});

test.each([
  ['user_id', 'ada', 'This handle is already taken'],
  ['email', 'ada@example.org', 'This address already has an account'],
])('of visitors who race for one %s, one gets it', async (field, value, message) => {
  const browser = await (await openSite()).browser();
  const answers = await Promise.all(
    ['one', 'two', 'three'].map((handle) =>
      browser.post('/api/register', { ...registrationOf(handle), [field]: value }),
    ),
  );
  const refusals = answers.filter(({ status }) => status !== 201).map(({ body }) => body.errors);
  expect(refusals).toEqual([{ [field]: [message] }, { [field]: [message] }]);
});

test('anyone finds a member by id or handle, without their address', async () => {
  const site = await openSite();
  const ada = await site.member('ada');
  await site.member('unconfirmed', { verified: false });
  const shown = {
    id: ada.id,
    user_id: 'ada',
    name: 'Ada',
    role: 'user',
    bio: '',
    avatar: null,
    follower_count: 0,
    created_at: expect.any(String),
  };

  expect((await site.guest.get(`/api/users/${ada.id}`)).body).toEqual(shown);
  expect((await site.guest.get('/api/users/Ada')).body).toEqual(shown);
  expect((await site.guest.get('/api/users')).body.data).toEqual([shown]);
});
