import { expect, onTestFinished, test, vi } from 'vitest';
import { openSite, passTime } from '../../tests/support/api.ts';

const errorsOf = ({ logged }) =>
  logged.filter(({ level }) => level === 'error').map(({ msg }) => msg);

test('a site without its database is not ready, and the log says so once', async () => {
  const site = await openSite();
  expect((await site.guest.get('/api/health')).body).toEqual({ status: 'ok' });

  await site.close();
  await site.guest.get('/api/health');
  expect((await site.guest.get('/api/health')).body).toMatchObject({
    status: 503,
    detail: 'The database cannot be reached.',
  });
  expect(errorsOf(site)).toEqual(['The database cannot be reached']);
});

test('a database that never answers is given up on', async () => {
  const site = await openSite();
  const asked = Promise.withResolvers();
  const silence = () => (asked.resolve(), new Promise(() => undefined));
  const query = vi.spyOn(site.db.getExecutor(), 'executeQuery').mockImplementation(silence);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());

  const answer = site.guest.get('/api/health');
  await asked.promise;
  query.mockRestore();
  await vi.advanceTimersByTimeAsync(2000);
  expect((await answer).status).toBe(503);
});

test('a store that is away is reported, and leaves the site ready', async () => {
  const site = await openSite();
  vi.spyOn(site.platform.storage, 'stat').mockRejectedValueOnce(new Error('Refused'));
  expect(await site.guest.get('/api/health')).toMatchObject({
    status: 200,
    body: { status: 'degraded', detail: 'The media store cannot be reached.' },
  });

  passTime(10_000);
  await expect
    .poll(async () => (await site.guest.get('/api/health')).body)
    .toEqual({ status: 'ok' });
});
