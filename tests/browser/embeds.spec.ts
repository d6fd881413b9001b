import { createServer } from 'node:http';
import { bodyOf } from '../support/api-caller.ts';
import { createProgram } from '../support/api-content.ts';
import { broadcast } from '../support/encoder.ts';
import {
  actAs,
  expect,
  expectSound,
  fillIn,
  hurryUntilVisible,
  press,
  publish,
  test,
} from './fixtures.ts';
import { expectAccessible } from './page-checks.ts';

test('a shared episode plays on another site, even in a sandbox', async ({
  page,
  member,
  site,
}) => {
  const episode = await publish(member, { title: 'Fog <b>Horn</b>' });
  await page.goto(`/episodes/${episode.id}`);
  await expect(page.locator('link[type="application/json+oembed"]')).toHaveAttribute(
    'href',
    new RegExp(`/api/oembed\\?url=.*${episode.id}$`),
  );
  await press(page, 'Share');
  await page.getByRole('link', { name: 'Embed on a website' }).click();
  await fillIn(page, { 'Start at': '1:30' });
  await press(page, 'Update the code');
  const code = await page.getByText('?t=90').textContent();

  const html = code.replace(/src="https?:\/\/[^/]+/, `sandbox="allow-scripts" src="${site.origin}`);
  const blog = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end(html),
  );
  await new Promise((listening) => blog.listen(0, '127.0.0.1', listening));
  await page.goto(`http://127.0.0.1:${blog.address().port}`);
  blog.close().closeAllConnections();

  const player = page.frameLocator('iframe');
  await expect(player.getByText('1:30 / 2:00')).toBeVisible();
  await press(player, 'Play: Fog <b>Horn</b>');
  await expectSound(player, 90);
  await player.getByRole('slider', { name: 'Position' }).fill('10');
  await expect(player.getByText(/0:1\d \/ 2:00/)).toBeVisible();
});

test('a player reports how far it was heard', async ({ page, member }) => {
  const { id } = await publish(member, { seconds: 2 });
  await page.goto(`/embed/episodes/${id}`);
  const reported = page.waitForResponse(`/api/analytics/episode/${id}/progress`);
  await press(page, /^Play/);
  expect((await reported).status()).toBe(204);
});

test("a program's player goes live by itself", async ({ page, member }) => {
  const { id } = await createProgram(member, { kind: 'radio', title: 'Late Tide' });
  await page.clock.install();
  await page.goto(`/embed/programs/${id}`);
  await expect(page.getByText('Off air')).toBeVisible();

  const encoder = broadcast(bodyOf(await member.post(`/api/programs/${id}/stream-key`)));
  await hurryUntilVisible(page.getByText('Live', { exact: true }));
  await press(page, 'Play: Late Tide');
  await expectSound(page);
  await expectAccessible(page);
  encoder.end();
});

test('only players can be framed, and they show a guest’s view to everyone', async ({
  page,
  member,
}) => {
  const draft = await publish(member, { seconds: 2, status: 'draft' });
  await actAs(page, member);
  const headersOf = async (path) => (await page.request.get(path)).headers();

  for (const path of [`/episodes/${draft.id}`, `/embed?page=/programs/${draft.program_id}`])
    expect((await headersOf(path))['content-security-policy']).toContain("frame-ancestors 'none'");

  const answer = await page.request.get(`/embed/episodes/${draft.id}`);
  expect(answer.status()).toBe(404);
  expect(await answer.text()).toContain('This is not available');
  expect(answer.headers()['content-security-policy']).toMatch(/^(?!.*frame-ancestors).*script-src/);
  expect(answer.headers()).not.toHaveProperty('set-cookie');
});
