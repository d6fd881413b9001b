import { bodyOf } from '../support/api-caller.ts';
import {
  audioState,
  expect,
  expectSound,
  hurryUntilVisible,
  position,
  press,
  publish,
  test,
} from './fixtures.ts';

test('sound goes on across pages, and each new page is announced', async ({ page, member }) => {
  const episode = await publish(member, { title: 'Crossing' });
  await page.goto(`/episodes/${episode.id}`);
  await press(page, 'Play: Crossing');
  await expectSound(page, 1);

  await page.getByRole('link', { name: 'Episodes', exact: true }).click();
  await expect(page.locator('.astro-route-announcer')).toHaveText('Episodes · Skywave');
  expect(await audioState(page)).toMatchObject({ paused: false });
  expect(await position(page)).toBeGreaterThan(1);

  await press(page, 'Pause: Crossing');
  expect(await audioState(page)).toMatchObject({ paused: true });
  await expect(
    page.getByRole('region', { name: 'Player' }).getByRole('button', { name: 'Play', exact: true }),
  ).toBeVisible();
});

test('a tap before any script has arrived still plays', async ({ page, member }) => {
  const episode = await publish(member, { title: 'Early' });
  const { promise: released, resolve: release } = Promise.withResolvers<undefined>();
  await page.route('**/_astro/*.js', (route) => released.then(() => route.continue()));
  await page.goto(`/episodes/${episode.id}`, { waitUntil: 'commit' });
  await press(page, 'Play: Early');
  await expectSound(page);

  release(undefined);
  await expect(page.getByRole('region', { name: 'Player' })).toContainText('Early');
  await press(page, 'Pause: Early');
  expect(await audioState(page)).toMatchObject({ paused: true });
});

test('a listener seeks, skips and sets speed and volume', async ({ page, member }) => {
  await page.goto(`/episodes/${(await publish(member, { seconds: 600 })).id}`);
  await press(page, /^Play: /);
  await press(page, 'Pause');

  await page.getByLabel('Position').fill('100');
  await press(page, 'Forward 30 seconds');
  await press(page, 'Back 15 seconds');
  expect(await position(page)).toBe(115);
  await page.getByLabel('Position').click();
  expect(Math.abs((await position(page)) - 300)).toBeLessThan(5);

  await page.getByLabel('Speed').selectOption('1.5');
  await page.getByLabel('Volume').fill('0.4');
  await press(page, 'Mute');
  expect(await audioState(page)).toMatchObject({ speed: 1.5, volume: 0.4, muted: true });

  await page.getByRole('button', { name: 'Close player' }).press('Enter');
  await expect(page.getByRole('region', { name: 'Player' })).toHaveCount(0);
  await expect(page.getByRole('button', { name: /^Play.*: / }).first()).toBeFocused();
});

test('the keyboard works the player', async ({ page, member }) => {
  await page.goto(`/episodes/${(await publish(member)).id}?t=10`);
  await press(page, /^Play from/);
  await expectSound(page, 10);
  // The shortcuts come with the script that also shows what is left.
  await expect(page.getByRole('main').getByText('2 min left')).toBeVisible();
  await page.getByRole('heading', { level: 1 }).click();

  await page.keyboard.press('Space');
  const start = await position(page);
  for (const key of ['ArrowRight', 'ArrowLeft', 'Shift+ArrowRight', 'Shift+ArrowDown'])
    await page.keyboard.press(key);
  expect(await audioState(page)).toMatchObject({
    paused: true,
    speed: 1.25,
    volume: 0.9,
    seconds: expect.closeTo(start + 15, 0),
  });
});

test('the lock screen shows the episode and works the player', async ({ page, member }) => {
  await page.addInitScript(() => {
    const setActionHandler = navigator.mediaSession.setActionHandler.bind(navigator.mediaSession);
    navigator.mediaSession.setActionHandler = (action, handler) => {
      Reflect.set(window, `on-${action}`, handler);
      setActionHandler(action, handler);
    };
  });
  await page.goto(`/episodes/${(await publish(member, { title: 'In a Pocket' })).id}`);
  await press(page, 'Play: In a Pocket');
  await expectSound(page);
  await expect
    .poll(() => page.evaluate(() => navigator.mediaSession.metadata?.title))
    .toBe('In a Pocket');

  await page.evaluate(() => {
    Reflect.get(window, 'on-pause')();
    Reflect.get(window, 'on-seekto')({ seekTime: 50 });
    Reflect.get(window, 'on-seekforward')({});
  });
  expect(await audioState(page)).toMatchObject({ paused: true, seconds: 80 });
  expect(await page.evaluate(() => navigator.mediaSession.playbackState)).toBe('paused');
});

test('a link starts at its time, and a reload comes back where the listener was', async ({
  page,
  member,
}) => {
  const [first, second] = [
    await publish(member, { title: 'First' }),
    await publish(member, { title: 'Second' }),
  ];
  await page.goto(`/episodes/${first.id}?t=1m5s`);
  await press(page, 'Play from 1:05: First');
  await expectSound(page, 65);
  await press(page, 'Pause');
  await page.getByLabel('Position').fill('90');
  await page.getByLabel('Speed').selectOption('2');

  await page.reload();
  await expect(page.getByLabel('Position')).toHaveAttribute('aria-valuetext', '1:30 of 2:00');
  await expect(page.getByLabel('Speed')).toHaveValue('2');

  await page.goto(`/episodes/${second.id}`);
  await press(page, 'Play: Second');
  await expectSound(page);
  expect(await position(page)).toBeLessThan(60);
  await press(page, 'Play: First');
  await expect(page.locator('#audio')).toHaveAttribute('src', first.audio_path);
  await expectSound(page, 90);
});

test('an episode that was heard to its end starts over', async ({ page, member }) => {
  await page.goto(`/episodes/${(await publish(member, { title: 'Short', seconds: 20 })).id}?t=18`);
  await press(page, 'Play from 0:18: Short');
  await expect(page.getByRole('button', { name: 'Pause: Short' })).toBeVisible();
  await press(page, 'Play: Short');
  await expectSound(page);
  expect(await position(page)).toBeLessThan(15);
});

test('after the network drops, the sound comes back by itself at the same place', async ({
  page,
  member,
  link,
}) => {
  const episode = await publish(member, { seconds: 3600 });
  link.limitTo(300_000);
  await page.clock.install();
  await page.goto(`${link.origin}/episodes/${episode.id}`);
  await press(page, /^Play: /);
  await expect(page.getByLabel('Position')).toBeVisible();

  link.cut();
  await page.getByLabel('Position').fill('3000');
  await hurryUntilVisible(page.getByText('Reconnecting…'));
  link.mend();
  await expect(page.getByText('Reconnecting…')).toBeHidden({ timeout: 30_000 });
  await expectSound(page, 3000);
  expect(await position(page)).toBeLessThan(3020);
});

test('the player says so when the episode has gone', async ({ page, member }) => {
  const episode = await publish(member);
  await page.goto(`/episodes/${episode.id}`);
  bodyOf(await member.post('/api/episodes/delete', { id: episode.id }));
  await press(page, /^Play: /);
  await expect(page.getByText('This audio cannot be played')).toBeVisible();
});

test.describe('with JavaScript off', () => {
  test.use({ javaScriptEnabled: false });

  test("the page has the browser's own player", async ({ page, member }) => {
    const episode = await publish(member);
    await page.goto(`/episodes/${episode.id}`);
    await expect(page.locator('audio[controls]')).toBeVisible();
    await expect(page.locator('audio[controls]')).toHaveAttribute('src', episode.audio_path);
    await expect(page.getByRole('button', { name: /^Play/ })).toHaveCount(0);
  });
});
