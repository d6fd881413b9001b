import type { Page } from '@playwright/test';
import { bodyOf } from '../support/api-caller.ts';
import { audioState, expect, expectSound, position, press, publish, test } from './fixtures.ts';
import { expectAccessible } from './page-checks.ts';

const sheetOf = (page: Page) => page.getByRole('dialog', { name: 'Now playing' });
const buttonOf = (page: Page, name: string) =>
  sheetOf(page).getByRole('button', { name, exact: true });

const CHAPTERS = [
  { start_seconds: 0, title: 'Welcome' },
  { start_seconds: 40, title: 'Letters' },
  { start_seconds: 80, title: 'Goodbye' },
];

async function playAndOpen(page: Page, { id, title }, queued: string[] = []) {
  await page.goto(`/episodes/${id}`);
  await press(page, `Play: ${title}`);
  await expectSound(page);
  for (const other of queued) {
    await press(page, `More: ${other}`);
    await press(page, 'Add to queue');
  }
  await press(page, 'Open the full player');
  await expect(sheetOf(page)).toBeVisible();
}

test('on a phone, chapters, the transcript and comments jump to their moments', async ({
  stranger: page,
  member,
}) => {
  const episode = await publish(member);
  const path = `/api/episodes/${episode.id}`;
  bodyOf(await member.post(`${path}/chapters`, { chapters: CHAPTERS }));
  const segments = Array.from({ length: 40 }, (_, line) => ({
    speaker: line % 2 ? 'Ana' : 'Bo',
    startTime: 3 * line,
    body: `Line ${line}.`,
  }));
  bodyOf(
    await member.post(`${path}/transcript`, { file: Buffer.from(JSON.stringify({ segments })) }),
  );
  bodyOf(
    await member.post('/api/comments', {
      episode_id: episode.id,
      body: '<b>Ha</b>',
      at_seconds: 100,
    }),
  );
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await playAndOpen(page, episode);
  const sheet = sheetOf(page);
  const current = sheet.locator('[aria-current]');

  await sheet.getByRole('tab', { name: 'Chapters' }).click();
  await buttonOf(page, '0:40 Letters').click();
  await expect(current).toHaveText('0:40 Letters');
  await expectSound(page, 40);

  await sheet.getByRole('tab', { name: 'Comments' }).click();
  await buttonOf(page, '1:40 Sample Member <b>Ha</b>').click();
  await buttonOf(page, 'Pause').click();
  await expect(sheet.locator('[data-mark=comment]')).toHaveCount(1);

  await sheet.getByRole('tab', { name: 'Comments' }).press('ArrowLeft');
  await expect(current).toContainText(/Line 3\d/);
  await expect(current).toBeInViewport();
  await sheet.getByRole('tabpanel').evaluate((panel) => panel.scrollTo(0, 0));
  await buttonOf(page, 'Follow along').click();
  await expect(current).toBeInViewport();
  await expectAccessible(page, { within: 'dialog' });

  await sheet.getByLabel('Position').press('Home');
  await page.keyboard.press('ArrowRight');
  expect(await position(page)).toBe(5);
  await page.keyboard.press('Escape');
  await expect(sheet).toHaveCount(0);

  await page.route('**/api/**', (route) => route.abort());
  await page.getByRole('button', { name: 'Open the full player' }).press('Enter');
  await sheet.getByRole('tab', { name: 'Transcript' }).click();
  await expect(sheet.getByText('This cannot be loaded right now.')).toBeVisible();
  await buttonOf(page, 'Back to the page').click();
  await expect(page.getByRole('button', { name: 'Open the full player' })).toBeFocused();
});

test('the queue is reordered by drag, button and key, and stepped through', async ({
  page,
  member,
}) => {
  const first = await publish(member, { title: 'Now' });
  for (const title of ['Ash', 'Birch', 'Cedar'])
    await publish(member, { title, seconds: 60, program_id: first.program_id });
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await playAndOpen(page, first, ['Ash', 'Birch', 'Cedar']);
  const titles = sheetOf(page).getByRole('listitem').locator('b');

  await buttonOf(page, 'Reorder: Ash').dragTo(buttonOf(page, 'Reorder: Cedar'));
  await expect(titles).toHaveText(['Birch', 'Cedar', 'Ash']);
  await buttonOf(page, 'Move up: Ash').click();
  await expect(titles).toHaveText(['Birch', 'Ash', 'Cedar']);
  await buttonOf(page, 'Reorder: Birch').press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await expect(titles).toHaveText(['Ash', 'Cedar', 'Birch']);
  await expectAccessible(page, { within: 'dialog' });

  await buttonOf(page, 'Remove: Cedar').click();
  await buttonOf(page, 'Next episode').click();
  await expect(titles).toHaveText(['Birch']);
  await buttonOf(page, 'Previous episode').click();
  await expect(sheetOf(page).getByRole('heading')).toHaveText('Now');
  await sheetOf(page).getByRole('button', { name: 'Play now: Birch' }).click();
  await expect(titles).toHaveText(['Ash']);
  page.once('dialog', (question) => void question.accept());
  await buttonOf(page, 'Clear').click();
  await expect(sheetOf(page).getByText('Nothing is queued')).toBeVisible();
});

test('the sleep timer fades out, and stops after minutes, a chapter or the episode', async ({
  page,
  member,
}) => {
  const episode = await publish(member, { title: 'Bedtime' });
  await publish(member, { title: 'Reveille', seconds: 5, program_id: episode.program_id });
  bodyOf(await member.post(`/api/episodes/${episode.id}/chapters`, { chapters: CHAPTERS }));
  await page.clock.install();
  await playAndOpen(page, episode, ['Reveille']);
  const sheet = sheetOf(page);
  const [picker, left] = [
    sheet.getByRole('combobox', { name: 'Sleep timer' }),
    sheet.getByRole('timer'),
  ];

  await picker.selectOption('30 min');
  await expect(left).toHaveText(/Sleep in (30:00|29:\d\d)/);
  // The date moves while no timer runs, as on a locked phone.
  const passSeconds = async (seconds: number) =>
    page.clock.setFixedTime((await page.evaluate(() => Date.now())) + seconds * 1000);
  await passSeconds(0);
  await picker.selectOption('5 min');
  await passSeconds(294);
  await expect
    .poll(() => audioState(page))
    .toMatchObject({ paused: false, volume: expect.closeTo(0.4) });
  await passSeconds(7);
  await expect.poll(() => audioState(page)).toMatchObject({ paused: true, volume: 1 });

  await picker.selectOption('End of chapter');
  await sheet.getByLabel('Position').fill('79');
  await buttonOf(page, 'Play').click();
  await expect.poll(() => audioState(page)).toMatchObject({ paused: true, seconds: 80 });

  await picker.selectOption('End of episode');
  await expect(left).toHaveText('Sleep in 0:41');
  await sheet.getByLabel('Position').fill('119');
  await buttonOf(page, 'Play').click();
  await expect(left).toHaveCount(0);
  expect(await audioState(page)).toMatchObject({ paused: true, volume: 1 });
  await expect(sheet.getByRole('heading')).toHaveText('Bedtime');
});

test.describe('data saver', () => {
  /** With no ffmpeg there is no rendition, so the page names another real file as one. */
  async function withRendition(page: Page, member, type: string) {
    const [episode, small] = [await publish(member), await publish(member)];
    const dataSaver = { src: small.audio_path, type };
    await page.route(`**/episodes/${episode.id}`, async (route) => {
      const response = await route.fetch();
      if (route.request().url().includes('/api/')) {
        const data_saver = { type, size_bytes: 480_000 };
        const json = { ...(await response.json()), audio_size_bytes: 1_920_000, data_saver };
        return route.fulfill({ json });
      }
      const field = `"dataSaver":${JSON.stringify(dataSaver)},`.replaceAll('"', '&quot;');
      const body = (await response.text()).replace('data-track="{', `$&${field}`);
      return route.fulfill({ response, body });
    });
    return { episode, small };
  }

  test('is on for a cellular link from the first tap, and is switched in mid-play', async ({
    page,
    member,
  }) => {
    const { episode, small } = await withRendition(page, member, 'audio/mpeg');
    await page.addInitScript(() =>
      Object.defineProperty(navigator.connection, 'type', { value: 'cellular' }),
    );
    const { promise: released, resolve: release } = Promise.withResolvers<undefined>();
    await page.route('**/_astro/*.js', (route) => released.then(() => route.continue()));
    await page.goto(`/episodes/${episode.id}`, { waitUntil: 'commit' });
    await press(page, 'Play: Pilot');
    await expect(page.locator('#audio')).toHaveAttribute('src', small.audio_path);
    release(undefined);
    await expect(page.locator('img[loading][srcset]').first()).toHaveAttribute(
      'srcset',
      /^\S+ 96w,\S+ 192w$/,
    );

    await press(page, 'Open the full player');
    await sheetOf(page).getByLabel('Position').fill('60');
    await sheetOf(page)
      .getByRole('switch', { name: '14 MB an hour when on, 55 MB when off' })
      .uncheck();
    await expect(page.locator('#audio')).toHaveAttribute('src', episode.audio_path);
    await expect.poll(() => position(page), { timeout: 20_000 }).toBeGreaterThan(60);

    await page.reload();
    await page.getByLabel('Appearance').click();
    await expect(page.getByRole('switch')).not.toBeChecked();
  });

  test('is found before playing, and passes over a file that the browser cannot play', async ({
    page,
    member,
  }) => {
    const { episode } = await withRendition(page, member, 'audio/x-unknown');
    await page.goto(`/episodes/${episode.id}`);
    await page.getByLabel('Appearance').click();
    await page.getByRole('switch', { name: 'Data saver' }).check();
    await press(page, 'Play: Pilot');
    await expect(page.locator('#audio')).toHaveAttribute('src', episode.audio_path);
    await press(page, 'Open the full player');
    await expect(
      sheetOf(page).getByRole('switch', { name: 'cannot play the small version' }),
    ).toBeChecked();
  });
});
