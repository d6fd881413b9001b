import { mp3File } from '../support/audio.ts';
import { item, openFeedHost, registerFeed, rss } from '../support/feed-host.ts';
import { ADMIN } from '../support/server.ts';
import { actAs, expect, hurryUntilVisible, press, test } from './fixtures.ts';

let host: Awaited<ReturnType<typeof openFeedHost>>;
test.beforeAll(async () => void (host = await openFeedHost()));
test.afterAll(() => host.close());

test('a show is copied, a failed episode retried, and the cut-over made', async ({
  page,
  site,
}) => {
  const audio = await mp3File({ seconds: 2 });
  const episode = (title, content) => item({ title, url: host.serve(`/${title}`, content) });
  const items = [episode('Ebb', audio), episode('Flood', '<html>Try later</html>')];
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  const { id } = await registerFeed(admin, host.serve('/feed', rss({ items })));

  await page.clock.install();
  await actAs(page, admin);
  await page.goto(`/programs/${id}/move-in`);
  await expect(page.getByText('This site has no public https address')).toBeVisible();
  await press(page, 'Start copying');
  await page.getByText('Cancel the move').click();
  await press(page, 'Remove the copied audio');
  await expect(
    page.getByRole('status').filter({ hasText: 'The move is cancelled.' }),
  ).toBeFocused();
  await press(page, 'Start copying');
  await hurryUntilVisible(page.getByRole('button', { name: 'Accept that and cut over' }));
  await expect(page.getByText('This file is a web page, not audio.')).toBeVisible();

  await expect(page.getByText('11 checks passed')).toBeVisible();

  await page.goto(`/programs/${id}/manage`);
  await expect(page.getByText('This show is moving here: 1 of 2 episodes copied.')).toBeVisible();
  await page.getByRole('link', { name: 'Finish the move' }).click();
  host.serve('/Flood', audio);
  await press(page, 'Retry Flood');
  await hurryUntilVisible(page.getByText('2 of 2 episodes copied'));

  const { promise: released, resolve: release } = Promise.withResolvers();
  const late = episode('Slack', async (_, response) => response.end(await released));
  host.serve('/feed', rss({ items: [late, ...items] }));
  page.on('dialog', (dialog) => dialog.accept());
  await press(page, 'Cut over');
  await expect(page.getByText('The old feed had something new.')).toBeVisible();
  release(audio);
  await hurryUntilVisible(page.getByText('3 of 3 episodes copied'));
  await press(page, 'Cut over');
  await expect(page.getByText('This show is hosted here now.')).toBeVisible();
  await press(page, 'Check the redirect');
  await expect(page.getByText('The old address does not redirect yet')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Check the redirect' })).toBeFocused();
});
