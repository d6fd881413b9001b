import { mp3File } from '../support/audio.ts';
import { actAs, expect, fileOf, press, publish, test } from './fixtures.ts';

test('a creator replaces the audio, and goes back to the original', async ({ page, member }) => {
  const { id } = await publish(member, { seconds: 5 });
  await actAs(page, member);
  await page.goto(`/episodes/${id}/edit/audio`);
  await expect(page.getByText('This server has no ffmpeg.')).toBeVisible();
  const length = page.getByRole('definition').first();
  await expect(length).toHaveText('0:05');

  const retake = fileOf('retake.mp3', await mp3File({ seconds: 9 }));
  await page.getByLabel('Audio file').setInputFiles(retake);
  await press(page, 'Replace audio');
  await expect(length).toHaveText('0:09');

  await press(page, 'Go back to this');
  await page.getByRole('dialog').getByRole('button', { name: 'Go back' }).click();
  await expect(length).toHaveText('0:05');
});
