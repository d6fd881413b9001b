import sharp from 'sharp';
import { bodyOf, formOf } from '../support/api-caller.ts';
import { ADMIN, PASSWORD, startServer } from '../support/server.ts';
import { expect, fileOf, fillIn, press, test } from './fixtures.ts';

test('an admin brands the site, closes it and lets one person in', async ({ page, stranger }) => {
  // A site of its own, since these settings would shut the other tests out.
  const site = await startServer(ADMIN);
  try {
    await stranger.goto(site.origin);
    await page.goto(`${site.origin}/admin/settings`);
    await fillIn(page, { 'E-mail address': ADMIN.ADMIN_EMAIL, Password: PASSWORD });
    await press(page, 'Sign in');

    await fillIn(page, { 'Site name': 'Harbour Radio', Description: 'By the sea.' });
    const create = { width: 80, height: 40, channels: 3, background: 'teal' } as const;
    const logo = await sharp({ create }).png().toBuffer();
    await page.getByLabel('Choose a logo').setInputFiles(fileOf('logo.png', logo));
    await expect(page.getByAltText('The current logo')).toBeVisible();
    await page.getByLabel('Anyone can register').uncheck();
    await press(page, 'Save');
    await expect(page.getByText('Saved.')).toBeVisible();

    await stranger.reload();
    await expect(stranger).toHaveTitle('Harbour Radio');
    await expect(stranger.getByText('By the sea.')).toBeVisible();
    await expect(stranger.locator('.brand img:visible')).toHaveJSProperty('naturalWidth', 96);
    const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
    const post = bodyOf(
      await admin.post('/api/posts', formOf({ title: 'Mast', body: 'Up.', picture: logo })),
    );
    await stranger.goto(`${site.origin}/posts/${post.id}`);
    await expect(stranger.locator('[property="og:image"]')).toHaveAttribute(
      'content',
      post.picture.url,
    );
    await stranger.goto(`${site.origin}/login`);
    await expect(stranger.getByRole('link', { name: 'Create an account' })).toHaveCount(0);
    expect((await stranger.goto(`${site.origin}/register`))?.status()).toBe(403);
    expect((await stranger.goto(`${site.origin}/register?invitation=dead`))?.status()).toBe(200);

    await press(page, 'Make a link');
    const { search } = new URL(await page.getByText('/register?invitation=').innerText());
    await stranger.goto(`${site.origin}/register${search}`);
    await fillIn(stranger, {
      'Your name': 'Ada',
      Handle: 'ada',
      'E-mail address': 'ada@example.org',
      Password: PASSWORD,
    });
    await press(stranger, 'Create account');
    await expect(stranger.getByText('Your account is ready.')).toBeVisible();
  } finally {
    await Promise.all([page.close(), stranger.close()]);
    await site.stop();
  }
});
