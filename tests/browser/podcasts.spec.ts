import { episodesOf, item, openFeedHost, registerFeed, rss } from '../support/feed-host.ts';
import { ADMIN } from '../support/server.ts';
import { actAs, expect, fileOf, fillIn, pickAction, press, test } from './fixtures.ts';

let host: Awaited<ReturnType<typeof openFeedHost>>;
test.beforeAll(async () => void (host = await openFeedHost()));
test.afterAll(() => host.close());

test('an admin lists a feed, and its owner claims and refreshes it', async ({
  page,
  stranger,
  site,
  member,
}) => {
  const publish = (feed = {}) =>
    host.serve('/tides.xml', rss({ title: 'Tides &lt;b&gt;', ...feed }));
  await actAs(page, await site.logIn(ADMIN.ADMIN_EMAIL));
  await page.goto('/podcasts/create');
  await fillIn(page, { 'Feed address': host.serve('/page', '<!doctype html><html></html>') });
  await press(page, 'Preview');
  await expect(page.getByText(/web page/)).toBeVisible();
  await fillIn(page, { 'Feed address': publish() });
  await press(page, 'Preview');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('1 episode');
  await press(page, 'Add this podcast');
  await expect(page.getByText('1 episode added.')).toBeVisible();

  await actAs(stranger, member);
  await stranger.goto(page.url().replace('/manage', ''));
  await stranger.getByRole('link', { name: 'Is this your podcast?' }).click();
  await press(stranger, 'Claim this podcast');
  await press(stranger, 'Check the feed');
  await expect(stranger.getByRole('alert').first()).toContainText('not in the feed yet');
  const code = await stranger.getByText(/^skywave-/).textContent();
  publish({ tags: `<description>${code}</description>`, items: [item({ title: 'Two' }), item()] });
  await press(stranger, 'Check the feed');
  await expect(stranger.getByText('You manage this podcast now.')).toBeVisible();
  await expect(stranger.getByRole('link', { name: 'Move it here' })).toBeInViewport();
  const manage = stranger.url().replace('?claimed', '');
  for (const end of ['claim', 'feed', 'move-out']) {
    await stranger.goto(manage.replace(/manage$/, end));
    await expect(stranger).toHaveURL(manage);
  }
  await press(stranger, 'Refresh now');
  await expect(stranger.getByRole('link', { name: 'Two', exact: true })).toBeVisible();

  for (const address of [manage.replace(/manage$/, 'analytics'), `${site.origin}/dashboard`]) {
    await stranger.goto(address);
    await expect(stranger.locator('.headline p')).toHaveText(['New followers', 'All followers']);
  }
});

test('an admin imports an OPML file, then suspends and deletes a podcast', async ({
  page,
  site,
}) => {
  const feed = host.serve('/gulls.xml', rss({ title: 'Gulls' }));
  const opml = `<opml><body><outline xmlUrl="${feed}"/><outline xmlUrl="${host.origin}/none"/></body></opml>`;
  await actAs(page, await site.logIn(ADMIN.ADMIN_EMAIL));
  await page.goto('/dashboard/podcast/create');
  await page.getByLabel('Choose an OPML file').setInputFiles(fileOf('a.opml', Buffer.from('a,b')));
  await expect(page.locator('#opml-fault')).toContainText('OPML');
  await page.getByLabel('Choose an OPML file').setInputFiles(fileOf('a.opml', Buffer.from(opml)));
  await page.waitForURL('**/podcasts/imports/*');
  await expect(async () => {
    await page.reload();
    await expect(page.getByText('1 added')).toBeVisible({ timeout: 300 });
    await expect(page.getByText('404 (Not Found)')).toBeVisible({ timeout: 300 });
  }).toPass();

  await page.goto('/admin/podcasts');
  await pickAction(page, 'Gulls', 'Refresh now');
  await expect(page.locator('#snackbar')).toHaveText('Nothing new.');
  await pickAction(page, 'Gulls', 'Suspend');
  await press(page, 'Suspend');
  await expect(page.getByRole('row', { name: 'Gulls' })).toContainText('Suspended');
  await pickAction(page, 'Gulls', 'Delete');
  await press(page, 'Delete for good');
  await expect(page.getByRole('link', { name: 'Gulls' })).toBeHidden();
});

// Only the built server shows whether what it loads late is where it looks for it.
test("an episode's chapters are copied from its host", async ({ page, site }) => {
  const file = JSON.stringify({ chapters: [{ startTime: 5, title: 'Slack water' }] });
  const tags = `<podcast:chapters url="${host.serve('/c.json', file)}" type="application/json+chapters"/>`;
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  const { id } = await registerFeed(admin, host.serve('/c.xml', rss({ items: [item({ tags })] })));
  const [episode] = await episodesOf(admin, id);

  await expect(async () => {
    await page.goto(`/episodes/${episode.id}`);
    await expect(page.getByText('Slack water')).toBeVisible({ timeout: 300 });
  }).toPass();
});
