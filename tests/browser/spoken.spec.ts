import { bodyOf } from '../support/api-caller.ts';
import { createEpisode } from '../support/api-content.ts';
import { mp3File } from '../support/audio.ts';
import { until } from '../support/server.ts';
import { actAs, expect, expectSound, press, test } from './fixtures.ts';

test('a creator pastes and mends chapters, and the player shows them', async ({ page, member }) => {
  const episode = await createEpisode(member, { audio: await mp3File({ seconds: 60 }) });
  await actAs(page, member);
  await page.goto(`/episodes/${episode.id}/edit/chapters?t=30`);
  await press(page, 'Paste a list');
  await page.getByLabel('Timestamp list').fill('Chapters\n[0:00] Welcome\nLetters - soon 9:00');
  await expect(page.getByText('“Chapters”')).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(page.getByRole('button', { name: 'Add 2 chapters' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Title of chapter 1')).toBeFocused();

  page.once('dialog', (dialog) => void dialog.dismiss());
  await page.getByRole('link', { name: 'Details' }).click();
  await press(page, 'Play: Pilot');
  await expectSound(page, 30);
  await press(page, "Use the player's position for chapter 2");
  await expect(page.getByLabel('Start of chapter 2')).toHaveValue(/^0:[345]\d$/);
  await press(page, 'Save chapters');
  await expect(page.getByRole('region', { name: 'Player' })).toContainText('Letters - soon');

  await page.getByRole('link', { name: 'Details' }).click();
  await expect(page.getByLabel('Title', { exact: true })).toHaveValue('Pilot');
});

test('an uploaded transcript is searched, played from a word and followed', async ({
  page,
  member,
}) => {
  const episode = await createEpisode(member, { audio: await mp3File({ seconds: 120 }) });
  const segments = Array.from({ length: 60 }, (_, line) => ({
    speaker: line % 2 ? 'Ana' : 'Bo',
    startTime: 2 * line,
    body: line === 30 ? 'A cormorant dives.' : `Line ${line}.`,
  }));
  await actAs(page, member);
  await page.goto(`/episodes/${episode.id}/edit/transcript`);
  const buffer = Buffer.from(JSON.stringify({ segments }));
  await page
    .getByLabel('Transcript file')
    .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer });
  await expect(page.getByText('Line 2.')).toBeVisible();
  await until('the index', async () => bodyOf(await member.get('/api/search?q=cormorant')).data[0]);

  await page.context().clearCookies();
  await page.goto('/search?q=cormorant');
  await expect(page.getByRole('mark')).toHaveText('cormorant');
  await press(page, 'Play from 1:00: Pilot');
  await expectSound(page, 60);

  await page.getByRole('main').getByRole('link', { name: 'Pilot' }).click();
  const current = page.locator('.transcript [aria-current]');
  await expect(current).toBeInViewport();
  await page.getByRole('slider', { name: 'Position' }).fill('100');
  await expect(current).toContainText(/Line 5\d/);
  await expect(current).toBeInViewport();

  await page.evaluate(() => scrollTo(0, 0));
  await page.getByRole('slider', { name: 'Position' }).fill('80');
  await expect(current).toContainText(/Line 4\d/);
  await expect(current).not.toBeInViewport();
  await press(page, 'Follow along');
  await expect(current).toBeInViewport();
});
