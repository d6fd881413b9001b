import type { Page } from '@playwright/test';
import { expectApp, expectWorker } from './app-fixtures.ts';
import { actAs, expect, expectSound, press, publish, test, type Member } from './fixtures.ts';

test.use({ serviceWorkers: 'allow' });

const PRIVATE_NAME = /["\n]member:/;

const heading = (page: Page) => page.getByRole('heading', { level: 1 });
const follow = (page: Page, name: string) =>
  page.getByRole('link', { name, exact: true }).first().click();

const cachedPaths = (page: Page) =>
  page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(stores.map((cache) => cache.keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname);
  });

const expectSaved = (page: Page, path: string) =>
  expect.poll(() => cachedPaths(page), { intervals: [50] }).toContain(path);

/** Opening a cache to look inside would bring it back, so this asks only for the names. */
const expectNoCacheOf = (page: Page, { user }: Member) =>
  expect.poll(() => page.evaluate(() => caches.keys())).not.toContain(`member:pages:${user.id}`);

/** The names and the contents of all that the device stores. */
const everythingStored = (page: Page) =>
  page.evaluate(async () => {
    const texts = [JSON.stringify(localStorage), JSON.stringify(await indexedDB.databases())];
    for (const name of await caches.keys()) {
      const copies = await (await caches.open(name)).matchAll();
      const pages = copies.filter(({ headers }) => headers.get('content-type')?.includes('html'));
      texts.push(name, ...(await Promise.all(pages.map((copy) => copy.text()))));
    }
    return texts.join('\n');
  });

test('after first sound, visited pages open with no network and others say so @slow', async ({
  page,
  member,
  link,
}) => {
  const path = `/episodes/${(await publish(member, { title: 'Night Ferry', seconds: 60 })).id}`;
  await page.goto(`${link.origin}/embed${path}`);
  await press(page, /^Play/);
  await expectSound(page);
  await page.goto(link.origin + path);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);

  await press(page, /^Play/);
  await expect(page.getByText('Ready to work offline')).toBeVisible();
  await expectWorker(page);
  await expectSaved(page, path);
  const cached = (await cachedPaths(page)).join('\n');
  expect(cached).toMatch(/^\/offline$/m);
  expect(cached).toMatch(/^\/_astro\/Player\./m);
  expect(cached).not.toMatch(/Form|Studio|Modal|chart|encoder|\.mp3/i);

  await test.step('audio does not pass through the worker', async () => {
    const answered = page.waitForResponse(/\.mp3\?again/);
    await page.evaluate(() => new Audio(`${document.querySelector('audio').src}?again`).load());
    expect((await answered).fromServiceWorker()).toBe(false);
  });

  await test.step("the site's own error page is shown, and a proxy's is not", async () => {
    const tab = await page.context().newPage();
    for (const [headers, title] of [
      [{ 'x-request-id': '9f1c-5b0e7a44d2c3' }, 'Back in a Moment'],
      [{}, 'You are offline'],
    ] as const) {
      const away = { status: 503, contentType: 'text/html', body: '<h1>Back in a Moment</h1>' };
      await tab.context().route('**/about', (route) => route.fulfill({ ...away, headers }));
      await tab.goto(`${link.origin}/about`);
      await expect(heading(tab)).toHaveText(title);
    }
    await tab.close();
    await page.context().unrouteAll();
  });

  await test.step('a link that hangs gives way, and the sound goes on', async () => {
    link.hang();
    await follow(page, 'People');
    await expect(heading(page)).toHaveText('You are offline');
    await expect(page).toHaveURL(`${link.origin}/browse/users`);
    await expectSound(page);
  });

  await test.step('the offline page leads to what is saved', async () => {
    link.cut();
    await page.getByRole('main').getByRole('link', { name: 'Night Ferry' }).click();
    await expect(page.getByText('The site is not answering. This is a saved copy.')).toBeVisible();
    await page.reload();
    await expect(heading(page)).toHaveText('Night Ferry');
    await expect(page.getByRole('region', { name: 'Player' })).toBeVisible();
  });

  await test.step('it makes way once the network is back', async () => {
    await page.goto(`${link.origin}/posts`);
    await expect(page.getByRole('main').getByRole('link', { name: 'Night Ferry' })).toBeVisible();
    link.limitTo(Infinity);
    link.mend();
    await page.evaluate(() => dispatchEvent(new Event('online')));
    await expect(heading(page)).toHaveText('Posts');
  });
});

test('a lost network signs nobody out, and a logout leaves nothing private in any tab', async ({
  context,
  page,
  member,
  link,
}) => {
  const { email } = member.user;
  await actAs(page, member);
  await page.goto(`${link.origin}/posts`);
  await expectWorker(page);
  await expectSaved(page, '/posts');
  await page.evaluate(() => {
    localStorage.setItem('member:note', 'private');
    indexedDB.open('member:notes').onsuccess = ({ target }) => target.result.close();
  });
  await page.goto(`${link.origin}/settings`);
  expect(await cachedPaths(page)).not.toContain('/settings');
  await expectApp(page);

  await test.step('a form that cannot be sent keeps its text', async () => {
    link.cut();
    const form = page.locator('form', { has: page.getByLabel('New password') });
    for (const field of await form.locator('[type=password]').all())
      await field.fill('half a new password');
    await page.getByLabel('New password').first().press('Enter');
    await expect(page.getByText('No connection. Send it again')).toBeVisible();
    await expect(page.getByLabel('New password').first()).toHaveValue('half a new password');
  });

  await page.reload();
  await expect(heading(page)).toHaveText('You are offline');
  await expect(page.getByLabel('Account')).toBeVisible();
  expect(await everythingStored(page)).toContain('member:note');
  expect(await everythingStored(page)).toContain(email);

  link.mend();
  const other = await context.newPage();
  await other.goto(`${link.origin}/posts`);
  await page.goto(`${link.origin}/offline`);
  await page.getByLabel('Account').click();
  await press(page, 'Sign out');
  await expect(page).toHaveURL(`${link.origin}/login`);
  await expect(other.getByRole('link', { name: 'Sign in' })).toBeVisible();
  const stored = await everythingStored(page);
  expect(stored).not.toMatch(PRIVATE_NAME);
  for (const secret of [email, member.user.id]) expect(stored).not.toContain(secret);
});

test("a 401, or someone else's login, erases what was private", async ({ page, member, site }) => {
  const keep = () => page.evaluate(() => localStorage.setItem('member:note', 'private'));
  const note = () => page.evaluate(() => localStorage.getItem('member:note'));
  await actAs(page, member);
  await page.goto('/posts');
  await expectWorker(page);
  await expectSaved(page, '/posts');
  await keep();

  const successor = await site.addMember();
  await actAs(page, successor);
  await follow(page, 'People');
  await expect.poll(note).toBeNull();
  await expectNoCacheOf(page, member);
  expect(await everythingStored(page)).not.toContain(member.user.email);

  await expectSaved(page, '/browse/users');
  await keep();
  await successor.post('/api/logout');
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expectNoCacheOf(page, successor);
  expect(await everythingStored(page)).not.toMatch(PRIVATE_NAME);
});
