import { ADMIN } from '../support/server.ts';
import { test } from './app-fixtures.ts';
import { expect, fillIn, press } from './fixtures.ts';

test.use({ serviceWorkers: 'block' });

test('an admin rewrites the agreement, and goes back to the default', async ({ page, request }) => {
  const seenByGuests = async () => (await request.get('/guides/agreement')).text();
  expect(await seenByGuests()).toContain('Treat people decently.');
  await page.goto('/login?next=/admin/settings');
  await page.locator('#email').fill(ADMIN.ADMIN_EMAIL);
  await page.locator('#password').fill(ADMIN.ADMIN_PASSWORD);
  await press(page, 'Sign in');
  await page.getByRole('link', { name: 'Edit agreement' }).click();
  await expect(page.getByLabel('Text')).toHaveValue(/^## House rules/);
  await fillIn(page, { Text: `## Be <kind>\n\n${'約束'.repeat(9000)}` });
  await press(page, 'Publish');
  await expect(page.getByRole('heading', { name: 'Be <kind>', level: 2 })).toBeVisible();
  expect(await seenByGuests()).toContain('Be &lt;kind&gt;');

  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await press(page, 'Go back to the default');
  await expect(page.getByText('The site shows the default again.')).toBeVisible();
  await expect(page.getByLabel('Text')).toHaveValue(/^## Be <kind>/);
  expect(await seenByGuests()).toContain('Treat people decently.');
});
