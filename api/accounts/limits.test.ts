import { beforeEach, expect, test } from 'vitest';
import { openSite, passTime, PASSWORD, registrationOf, setClock } from '../../tests/support/api.ts';
import { HOUR_MS, MINUTE_MS } from '../platform/units.ts';

beforeEach(() => setClock('2030-01-01T12:00:00Z'));

/** Makes the calls all at once, and counts the answers by status. */
async function tally(length, call) {
  const counts = {};
  for (const { status } of await Promise.all(Array.from({ length }, (_, index) => call(index)))) {
    counts[status] = (counts[status] ?? 0) + 1;
  }
  return counts;
}

const logIn = (browser, password) =>
  browser.post('/api/login', { email: 'ada@example.org', password });

test('after ten wrong passwords a guesser waits, but the member elsewhere does not', async () => {
  const site = await openSite();
  await site.member('ada');
  const guesser = await site.browser();

  expect(await tally(12, () => logIn(guesser, 'wrong'))).toEqual({ 401: 10, 429: 2 });
  expect(await logIn(guesser, PASSWORD)).toMatchObject({
    headers: { 'retry-after': '900' },
    body: { detail: 'That is more than 10 attempts. Try again in 15 minutes.' },
  });
  expect((await logIn(await site.browser(), PASSWORD)).status).toBe(200);

  passTime(15 * MINUTE_MS);
  expect((await logIn(guesser, PASSWORD)).status).toBe(200);
});

test('signing in forgives earlier slips', async () => {
  const site = await openSite();
  await site.member('ada');
  const browser = await site.browser();
  await tally(9, () => logIn(browser, 'wrong'));
  await logIn(browser, PASSWORD);
  expect(await tally(2, () => logIn(browser, 'wrong'))).toEqual({ 401: 2 });
});

test('one address registers 30 accounts an hour', async () => {
  const browser = await (await openSite()).browser();
  const register = (index) => browser.post('/api/register', registrationOf(`ada${index}`));
  expect(await tally(31, register)).toEqual({ 201: 30, 429: 1 });
});

test('a mailbox gets five messages of a kind an hour, member or not', async () => {
  const site = await openSite();
  const ada = await site.member('ada', { verified: false });
  const resend = () => ada.post('/api/resend-verification-email');
  expect(await tally(6, resend)).toEqual({ 202: 5, 429: 1 });

  for (const email of [ada.email, 'nobody@example.org']) {
    const ask = async () => (await site.browser()).post('/api/forgot-password', { email });
    expect(await tally(6, ask)).toEqual({ 202: 5, 429: 1 });
  }
});

test('guessing at links stops after 60 tries', async () => {
  const { guest } = await openSite();
  const guess = (index) => guest.post('/api/verify-email', { token: `guess${index}` });
  expect(await tally(61, guess)).toEqual({ 422: 60, 429: 1 });
});

const askForReset = ({ guest }) => guest.post('/api/forgot-password', { email: 'a@example.org' });

test('a limit outlasts a restart, and is swept away once it has run out', async () => {
  const first = await openSite();
  await tally(5, () => askForReset(first));
  await first.close();
  const second = await openSite(first.settings);
  expect((await askForReset(second)).status).toBe(429);

  passTime(2 * HOUR_MS);
  await second.worker.drain();
  expect(await second.db.selectFrom('rate_limits').selectAll().execute()).toEqual([]);
});

test('RATE_LIMITS=off lifts the limits', async () => {
  const site = await openSite({ RATE_LIMITS: 'off' });
  expect(await tally(6, () => askForReset(site))).toEqual({ 202: 6 });
});
