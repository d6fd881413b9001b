import { readFile } from 'node:fs/promises';
import { AGENTS } from '../support/agents.ts';
import { actAs, expect, expectSound, press, publish, test } from './fixtures.ts';
import { expectAccessible } from './page-checks.ts';

test.use({ userAgent: AGENTS.chrome });

test("a guest's listening reaches the creator's charts and export @slow", async ({
  page,
  member,
}) => {
  const episode = await publish(member, { title: '=Fog Horn' });
  await page.goto(`/episodes/${episode.id}`);
  const loaded = page.waitForResponse(/\/app\..*\.js/);
  await press(page, /^Play/);
  await loaded;
  await expectSound(page, 0.5);
  const reported = page.waitForResponse(/\/progress$/);
  await press(page, /^Pause/);
  expect((await reported).status()).toBe(204);
  expect(await page.context().cookies()).toEqual([]);
  await expect
    .poll(async () => (await member.get(`/api/analytics/episode/${episode.id}/listeners`)).body, {
      intervals: [250],
      timeout: 20_000,
    })
    .toMatchObject({ downloads: 1, web_plays: 1 });

  await actAs(page, member);
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('/dashboard/analytics');
  await page.getByRole('link', { name: '7 days' }).click();
  await expect(page).toHaveURL(/period=7d/);
  await expect(page.getByRole('group', { name: 'Downloads', exact: true })).toContainText(
    '1None in the period before',
  );
  await expect(page.locator('.sparkline').first()).toHaveAttribute('viewBox', '0 0 300 75');
  const saving = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export episodes as CSV' }).click();
  expect(await readFile(await (await saving).path(), 'utf8')).toMatch(/'=Fog Horn,.*,1,1,1,1\r\n/);

  await page.getByRole('table', { name: 'episodes' }).getByRole('link').click();
  await expect(page.getByRole('list', { name: 'Downloads by apps' })).toContainText('Web browser');
  await expect(page.getByRole('row', { name: '0:00 100%' })).toBeAttached();
  await expect(page.locator('.recharts-area-curve').first()).toBeAttached();
  await expectAccessible(page);
});
