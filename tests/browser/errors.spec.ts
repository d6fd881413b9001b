import type { Page } from '@playwright/test';
import { expectApp } from './app-fixtures.ts';
import { actAs, expect, expectSound, press, publish, test as base } from './fixtures.ts';

// These errors are meant, so the pages belong to a context that does not fail on them.
const test = base.extend({
  async page({ browser, baseURL, userAgent }, use) {
    const context = await browser.newContext({ baseURL, userAgent, serviceWorkers: 'block' });
    await use(await context.newPage());
    await context.close();
  },
});

const errorPage = (page: Page) =>
  page.getByRole('alert').filter({ hasText: 'Internal Server Error' });

const fail = (page: Page, message: string) =>
  page.evaluate((text) => reportError(new Error(text)), message);

test('an unhandled error shows the error page, and costs neither sound nor text', async ({
  page,
  member,
}) => {
  const episode = await publish(member, { title: 'Night Ferry', seconds: 30 });
  const title = page.getByRole('heading', { name: 'Night Ferry' });
  await actAs(page, member);
  await page.goto(`/episodes/${episode.id}`);
  await press(page, /^Play/);
  await fail(page, 'Minified React error #424');
  await fail(page, 'The <b>dial</b> broke');
  await expect(errorPage(page)).toContainText('Error 500: The <b>dial</b> broke');
  await expect(title).toBeHidden();
  await expectSound(page);

  await press(page, 'Back to the page');
  const comment = page.getByRole('main').getByRole('textbox').first();
  await comment.fill('Half a thou');
  await fail(page, 'The aerial fell');
  await expect(errorPage(page)).toContainText('Your work is still below');
  await expect(comment).toBeVisible();
  await expect(comment).toHaveValue('Half a thou');
});

test("the error page shows among the creators' forms too, and is named by the status", async ({
  page,
  member,
}) => {
  await actAs(page, member);
  await page.goto('/programs/create');
  await page.evaluate(() => reportError(Object.assign(new Error('No such dial'), { status: 404 })));
  await expect(page.getByRole('heading', { name: 'Page Not Found' })).toBeVisible();
});

test('an island that fails to mount is logged and thrown again', async ({ page, member }) => {
  const episode = await publish(member, { seconds: 1 });
  await actAs(page, member);
  await page.route('**/_astro/index.*', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'throw new Error("No mount")' }),
  );
  const logged = page.waitForEvent('console', (line) => line.text().includes('Error hydrating'));
  const thrown = page.waitForEvent('pageerror');
  await page.goto(`/episodes/${episode.id}`);
  await logged;
  expect((await thrown).message).toBe('No mount');
  await expect(errorPage(page)).toContainText('No mount');
});

test.describe('a crawler', () => {
  test.use({ userAgent: 'Mozilla/5.0 (compatible; Googlebot/2.1)' });

  test('keeps the page, and the error is only logged', async ({ page }) => {
    await page.goto('/posts');
    const thrown = page.waitForEvent('pageerror');
    await fail(page, 'The dial broke');
    expect((await thrown).message).toBe('The dial broke');
    await expectApp(page);
    await expect(errorPage(page)).toBeHidden();
    await expect(page.getByRole('heading', { name: 'Posts', exact: true })).toBeVisible();
  });
});
