import { bodyOf } from '../support/api-caller.ts';
import { createProgram } from '../support/api-content.ts';
import { broadcast } from '../support/encoder.ts';
import { ADMIN } from '../support/server.ts';
import { adtsStream } from '../support/streams.ts';
import { actAs, expect, expectSound, fillIn, hurryUntilVisible, press, test } from './fixtures.ts';

test('a host sets up an encoder, a listener hears it, and the team stops it @slow', async ({
  page,
  stranger,
  member,
  site,
}) => {
  await page.clock.install();
  await stranger.clock.install();
  await stranger.goto(`${site.origin}/live`);
  await actAs(page, member);
  await page.goto('/programs/radio/create');
  await fillIn(page, { Title: 'Late <b>Tide</b>' });
  await press(page, 'Create program');
  await page.getByRole('link', { name: 'Encoder and past shows' }).click();
  await press(page, 'Make my stream key');
  await expect(page.locator(':focus')).toContainText('Password');
  const setting = (name) =>
    page.getByRole('button', { name: `Copy ${name}` }).getAttribute('data-copy-text');
  const key = {
    password: await setting('password'),
    port: await setting('port'),
    mount: await setting('mount'),
  };

  broadcast({ ...key, password: 'mistyped' });
  await hurryUntilVisible(page.getByText('a stream key that is wrong'));
  broadcast(key);
  await expect
    .poll(
      async () =>
        (await member.post(`/api/programs${key.mount}/now-playing`, { title: 'Fog Waltz' })).status,
    )
    .toBe(204);

  await hurryUntilVisible(stranger.getByRole('button', { name: 'Play: Late <b>Tide</b>' }).first());
  await press(stranger, 'Play: Late <b>Tide</b>');
  await expectSound(stranger);
  const player = stranger.getByRole('region', { name: 'Player' });
  await expect(player).toContainText('Fog Waltz');
  await press(stranger, 'Open the full player');
  await expect(stranger.getByRole('dialog')).toContainText(/Fog Waltz.*1 listening/);
  await expect(stranger.getByRole('tab')).toHaveText(['Queue']);
  await press(stranger, 'Back to the page');
  await hurryUntilVisible(page.getByText('1 listening'));

  await press(stranger, 'Pause');
  await expect
    .poll(async () => (await member.get(`/api/programs${key.mount}/live`)).body.broadcast.listeners)
    .toBe(0);
  await press(stranger, 'Play');
  await expectSound(stranger);

  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Stop this broadcast');
  await expect(page.getByRole('button', { name: 'Allow again' })).toBeVisible();
  await hurryUntilVisible(page.getByRole('link', { name: 'Track log (CSV)' }));
  // The player waits a while for the show to come back.
  await hurryUntilVisible(player.getByText('Off air'));
});

test("the site's player rejoins the station when its format changes", async ({
  page,
  member,
  site,
}) => {
  const program = await createProgram(member, { title: 'Automation', kind: 'radio' });
  const key = bodyOf(await member.post(`/api/programs/${program.id}/stream-key`));
  const first = broadcast(key);
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  await actAs(page, admin);
  await page.goto('/live/server-status');
  await page.getByLabel('Fallback program').selectOption(program.id);
  await press(page, 'Save');
  await expect(page.getByText('The fallback is saved')).toBeVisible();

  await page.goto('/live');
  await press(page, 'Play: Skywave');
  await expectSound(page);
  const before = await page.locator('#audio').getAttribute('src');
  first.destroy();
  const room = async () => bodyOf(await member.get(`/api/programs/${program.id}/live`));
  await expect.poll(async () => (await room()).broadcast.state).toBe('interrupted');

  const answer = page.waitForResponse(
    (response) =>
      response.request().resourceType() === 'media' &&
      response.headers()['content-type'] === 'audio/aac',
  );
  broadcast(key, adtsStream);
  await answer;
  await expect(page.locator('#audio')).not.toHaveAttribute('src', before);
  await expectSound(page);
  bodyOf(await member.post(`/api/live/${(await room()).broadcast.id}/stop`));
});
