import { expect, test } from 'vitest';
import { bodyOf, openSite, passTime, registrationOf } from '../../tests/support/api.ts';
import { DAY_MS } from '../platform/units.ts';

async function justRegistered() {
  const site = await openSite();
  const ada = await site.member('ada', { verified: false });
  const [mail] = await site.outbox();
  const isVerified = async () => (await ada.get('/api/user')).body.email_verified;
  return { site, ada, mail, isVerified };
}

const verify = (caller, fields) => caller.post('/api/verify-email', fields);

test('the link confirms the address once, on any device', async () => {
  const { site, mail, isVerified } = await justRegistered();
  expect(mail.link).toBe(`https://radio.example.org/verify-email?token=${mail.token}`);
  expect(await isVerified()).toBe(false);

  expect((await verify(site.guest, { token: mail.token })).status).toBe(200);
  expect(await isVerified()).toBe(true);
  expect((await verify(site.guest, { token: mail.token })).body.errors).toEqual({
    token: ['This link has expired or was already used. Sign in to ask for a new one.'],
  });
});

test('the link remembers where the member was going, which the queue cannot tell', async () => {
  const site = await openSite();
  const fields = { ...registrationOf('ada'), next: '/invitations/s3cret' };
  bodyOf(await (await site.browser()).post('/api/register', fields));
  const jobs = await site.db.selectFrom('jobs').select('payload').execute();
  expect(JSON.stringify(jobs)).not.toContain('s3cret');

  const [{ link, token }] = await site.outbox();
  expect(link).toBe(
    `https://radio.example.org/verify-email?token=${token}&next=%2Finvitations%2Fs3cret`,
  );
  expect((await verify(site.guest, { token })).status).toBe(200);
});

test.each([
  ['/episodes/create', '%2Fepisodes%2Fcreate'],
  ['//example.com', undefined],
  ['/buy at example.com', undefined],
])('a new link that is asked for on the way to %s leads on to %s', async (next, onward) => {
  const { site, ada } = await justRegistered();
  bodyOf(await ada.post('/api/resend-verification-email', { next }));
  expect((await site.outbox())[1].link.split('&next=')[1]).toBe(onward);
});

test('the code confirms it for the signed-in member, typed with spaces or not', async () => {
  const { site, ada, mail, isVerified } = await justRegistered();
  const grace = await site.member('grace', { verified: false });
  expect((await verify(site.guest, { code: mail.code })).status).toBe(401);
  expect((await verify(grace, { code: mail.code })).status).toBe(422);

  expect((await verify(ada, { code: mail.code.replace(/.../, '$& ') })).status).toBe(200);
  expect(await isVerified()).toBe(true);
  expect((await verify(ada, { token: mail.token })).status).toBe(422);
});

test('a code gets five guesses, even in parallel, and the link outlives them', async () => {
  const { ada, mail } = await justRegistered();
  const code = mail.code === '000000' ? '000001' : '000000';
  const guesses = await Promise.all(Array.from({ length: 8 }, () => verify(ada, { code })));

  expect(guesses.filter(({ body }) => body.detail.startsWith('This code is wrong'))).toHaveLength(
    5,
  );
  expect((await verify(ada, { code: mail.code })).body.errors).toEqual({
    code: ['The code has expired, or was tried too often. Ask for a new one.'],
  });
  expect((await verify(ada, { token: mail.token })).status).toBe(200);
});

test('link and code expire after a day', async () => {
  const { ada, mail } = await justRegistered();
  passTime(DAY_MS);
  expect((await verify(ada, { token: mail.token })).status).toBe(422);
  expect((await verify(ada, { code: mail.code })).status).toBe(422);
});

test('a member asks for a new message, which replaces the first', async () => {
  const { site, ada } = await justRegistered();
  expect((await ada.post('/api/resend-verification-email')).status).toBe(202);
  const [first, second] = await site.outbox();

  expect((await verify(ada, { token: first.token })).status).toBe(422);
  expect((await verify(ada, { code: second.code })).status).toBe(200);
  expect((await ada.post('/api/resend-verification-email')).status).toBe(409);
});

test('the link cannot reset a password', async () => {
  const { site, mail } = await justRegistered();
  const reset = { token: mail.token, password: 'another one' };
  expect((await site.guest.post('/api/reset-password', reset)).status).toBe(422);
});
