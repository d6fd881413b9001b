import { pino } from 'pino';
import { parseConfig } from '../../api/platform/config.ts';
import { openPlatform } from '../../api/platform/index.ts';
import { bodyOf } from '../support/api-caller.ts';
import { createProgram } from '../support/api-content.ts';
import { beginBroadcast } from '../support/recorded-broadcast.ts';
import { until } from '../support/server.ts';
import { framesOf, mp3Stream } from '../support/streams.ts';
import { actAs, expect, expectSound, fillIn, press, test } from './fixtures.ts';

test('an owner has broadcasts published, and a listener plays one from a chapter', async ({
  page,
  site,
  member,
}) => {
  const program = await createProgram(member, { kind: 'radio' });
  await actAs(page, member);
  await page.goto(`/programs/${program.id}/recording`);
  await page.getByRole('radio', { name: 'Publish it at once' }).check();
  await fillIn(page, { 'Longest episode, in minutes': '9000' });
  await page.getByLabel('Longest episode').blur();
  await expect(page.getByLabel('Longest episode')).toHaveValue('720');
  await fillIn(page, { 'Longest episode, in minutes': '1.5' });
  await press(page, 'Save');
  await expect(page.getByLabel('Longest episode')).toHaveAttribute('aria-invalid', 'true');
  await fillIn(page, { 'Longest episode, in minutes': '90' });
  await press(page, 'Save');
  await expect(page.getByText('Saved.')).toBeVisible();

  const config = parseConfig({ DATA_DIR: site.dataDir });
  const platform = await openPlatform(config, pino<'http'>({ level: 'silent' }));
  const team = { programId: program.id, hostId: member.user.id };
  const broadcast = await beginBroadcast(platform, team, {
    0: 'Opening',
    95: '<b>Nina</b> – Live',
  });
  broadcast.write(framesOf(mp3Stream({ seconds: 120 })));
  await broadcast.finish();
  await platform.db.destroy();
  const episode = await until(
    'the episode',
    async () => bodyOf(await member.get(`/api/episodes?program_id=${program.id}`)).data[0],
  );

  await page.context().clearCookies();
  await page.goto(`/episodes/${episode.id}`);
  await press(page, 'Play from 1:35: <b>Nina</b> – Live');
  await expectSound(page, 95);
});
