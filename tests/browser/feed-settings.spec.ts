import { openFeedHost, rss } from '../support/feed-host.ts';
import { actAs, expect, fillIn, press, publish, test } from './fixtures.ts';

let host: Awaited<ReturnType<typeof openFeedHost>>;
test.beforeAll(async () => void (host = await openFeedHost()));
test.afterAll(() => host.close());
test.use({ javaScriptEnabled: false });

test('with JavaScript off, an owner sets up the feed and then moves it away', async ({
  page,
  member,
}) => {
  const { program_id: id } = await publish(member, { seconds: 2 });
  const txt = [{ text: '</textarea> & more' }];
  await member.post(`/api/programs/${id}/feed-settings`, { txt });
  const feed = () => page.request.get(`/programs/${id}/feed.xml`, { maxRedirects: 0 });
  await actAs(page, member);
  await page.goto(`/programs/${id}/feed`);

  await page.getByLabel('Main category').selectOption('Arts › Books');
  await page.getByLabel('Lock the feed').check();
  await page.getByText('Add a funding link').click();
  await fillIn(page, { 'Link text': 'Tip us', 'Link address': 'tips' });
  await press(page, 'Save feed settings');
  await expect(page.getByText('Give an address that starts with https://')).toBeVisible();
  await page.getByRole('textbox', { name: 'Link address' }).fill('https://tips.example.org');
  await press(page, 'Save feed settings');
  await expect(page.getByText('Saved.')).toBeVisible();
  expect((await member.get(`/api/programs/${id}/feed-settings`)).body).toMatchObject({
    categories: [{ name: 'Arts', subcategory: 'Books' }],
    funding: [{ label: 'Tip us', url: 'https://tips.example.org' }],
    locked: true,
    txt,
  });

  const destination = host.serve('/new.xml', rss());
  await page.goto(`/programs/${id}/move-out`);
  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download the archive' }).click();
  expect((await downloading).suggestedFilename()).toBe('Night Shift.zip');
  await press(page, 'Unlock the feed');
  await fillIn(page, { 'Address of the new feed': destination });
  await press(page, 'Compare');
  await expect(page.getByRole('link', { name: 'Pilot' })).toBeVisible();
  await press(page, 'Redirect the feed');
  await expect(page.getByRole('alert')).toContainText('The new feed is not complete.');
  await page.getByLabel('I accept the differences above').check();
  await press(page, 'Redirect the feed');
  await expect(page.getByRole('heading', { name: 'The show has moved' })).toBeVisible();
  expect((await feed()).headers().location).toBe(destination);

  await page.goto(`/programs/${id}/manage`);
  await expect(page.getByText('This show has moved to 127.0.0.1')).toBeVisible();
  await expect(page.getByText('Give this address to Apple Podcasts')).toBeHidden();
  await page.getByRole('link', { name: 'See the redirect' }).click();
  await press(page, 'Undo the redirect');
  await expect(page.getByText('The feed is unlocked.')).toBeVisible();
  expect(await (await feed()).text()).toContain('<podcast:locked>no<');
});
