import { createProgram, picture } from '../support/api-content.ts';
import { m4aFile, mp3File, wavFile } from '../support/audio.ts';
import {
  actAs,
  expect,
  fileOf,
  fillIn,
  hurryUntilVisible,
  press,
  publish,
  test,
} from './fixtures.ts';

const usedBytes = async (member) => (await member.get('/api/user/storage')).body.used_bytes;

async function openEpisodeForm(page, member, origin = '') {
  const program = await createProgram(member);
  await actAs(page, member);
  await page.goto(`${origin}/programs/${program.id}/episodes/create`);
  await expect(page.getByLabel('Title')).toBeVisible();
  return program;
}

const choose = (page, name, buffer) =>
  page.getByLabel('Audio file').setInputFiles(fileOf(name, buffer));

test('a bad file is named for what it is, keeps what was typed and leaves nothing', async ({
  page,
  member,
}) => {
  await openEpisodeForm(page, member);
  await press(page, 'Publish episode');
  await expect(page.getByText('This field is required')).toHaveCount(2);
  await fillIn(page, { Title: 'Typed by hand' });

  const whole = await mp3File({ seconds: 30, title: 'From the tag', number: 7 });
  for (const [name, buffer, cause] of [
    ['empty.mp3', Buffer.alloc(0), /empty/],
    ['half.mp3', whole.subarray(0, 100_000), /cut off/],
    ['notes.mp3', Buffer.from('Only words. '.repeat(99)), /not .*audio/],
    ['memo.m4a', m4aFile({ seconds: 5, codec: 'alac' }), /ALAC/],
  ] as const) {
    await choose(page, name, buffer);
    await expect(page.getByRole('alert').filter({ hasText: name })).toContainText(cause);
  }
  expect(await usedBytes(member)).toBe(0);

  await choose(page, 'whole.mp3', whole);
  await expect(page.getByLabel('Episode number')).toHaveValue('7');
  await expect(page.getByLabel('Title')).toHaveValue('Typed by hand');
});

test('an upload shows its progress and can be cancelled', async ({ page, member, link }) => {
  await openEpisodeForm(page, member, link.origin);
  link.limitTo(200_000);
  await choose(page, 'long.mp3', await mp3File({ seconds: 400 }));
  await expect
    .poll(async () => Number(await page.getByRole('progressbar').getAttribute('aria-valuenow')))
    .toBeGreaterThan(0);
  await press(page, 'Cancel upload');
  await expect(page.getByText('Choose an audio file')).toBeVisible();
  link.limitTo(Infinity);
  await expect.poll(() => usedBytes(member)).toBe(0);
});

test('an upload rides out a drop, and publishes once it ends', async ({ page, member, link }) => {
  await page.clock.install();
  await openEpisodeForm(page, member, link.origin);
  const audio = await mp3File({ seconds: 300, description: 'A private note' });
  link.limitTo(500_000);
  await fillIn(page, { Title: 'Through the Tunnel' });
  await choose(page, 'long.mp3', audio);
  await press(page, 'Publish episode');
  await expect(page.getByText('Keep this page open')).toBeVisible();
  await expect.poll(() => usedBytes(member)).toBe(audio.length);

  link.cut();
  await expect(page.getByText('Connection lost')).toBeVisible();
  // A proxy answers for a server that is restarting.
  await page.route('**/resumable/*', (route) => route.fulfill({ status: 502 }), { times: 2 });
  link.limitTo(Infinity);
  link.mend();
  await hurryUntilVisible(page.getByRole('heading', { name: 'Through the Tunnel' }));
  expect(await usedBytes(member)).toBe(audio.length);
  await expect(page.getByText('A private note')).toHaveCount(0);
  const href = await page.getByRole('link', { name: 'Download as a file' }).getAttribute('href');
  expect(audio.equals(await (await page.request.get(href)).body())).toBe(true);
});

test.describe('in Tokyo', () => {
  test.use({ timezoneId: 'Asia/Tokyo' });

  test('a creator schedules a WAV episode in their own time, then publishes it early', async ({
    page,
    member,
  }) => {
    const program = await openEpisodeForm(page, member);
    await choose(page, 'night_ferry.wav', wavFile({ seconds: 2 }));
    await expect(page.getByLabel('Title')).toHaveValue('night ferry');
    await fillIn(page, { 'Show notes': '## Guests\n<b>as typed</b>' });
    await press(page, 'Preview');
    await expect(page.getByRole('region', { name: 'Preview' })).toHaveText(
      'Guests <b>as typed</b>',
    );

    await page.getByLabel('Schedule').check();
    await fillIn(page, { 'Date and time': '2001-01-01T09:30' });
    await press(page, 'Schedule episode');
    await expect(page.getByText('Choose a time in the future')).toBeVisible();
    await fillIn(page, { 'Date and time': '2099-01-01T09:30' });
    await press(page, 'Schedule episode');
    await expect(page.getByText('This episode comes out on 1 Jan 2099, 09:30')).toBeVisible();
    expect((await member.get(`/api/episodes?program_id=${program.id}`)).body.data).toMatchObject([
      { published_at: '2099-01-01T00:30:00.000Z' },
    ]);
    expect((await fetch(page.url())).status).toBe(404);

    await page.getByRole('link', { name: 'Edit episode' }).click();
    await expect(page.getByLabel('Date and time')).toHaveValue('2099-01-01T09:30');
    await page.getByLabel('Publish now').check();
    await press(page, 'Save changes');
    await expect(page.getByText('Your episode is published')).toBeVisible();
    await expect
      .poll(async () => (await fetch(program.feed_url)).text())
      .toContain('type="audio/mpeg"');
  });
});

test('an owner edits a program, then deletes an episode and the program', async ({
  page,
  member,
}) => {
  const episode = await publish(member, { title: 'Doomed' });
  await actAs(page, member);
  await page.goto(`/programs/${episode.program_id}/edit`);
  await expect(page.getByLabel('Description')).toHaveAttribute('rows', '5');
  await fillIn(page, { Title: 'x'.repeat(256) });
  await press(page, 'Save changes');
  await expect(page.getByText('You must enter a maximum of 255 characters')).toBeVisible();
  await expect(page.getByLabel('Title')).toBeFocused();

  await fillIn(page, { Title: 'Renamed' });
  await page.getByLabel('Cover file').setInputFiles(fileOf('cover.png', Buffer.from('no picture')));
  await press(page, 'Save changes');
  await expect(page.getByText('This file is not a picture')).toBeVisible();
  await page
    .getByLabel('Cover file')
    .setInputFiles(fileOf('better.png', await picture(500).png().toBuffer()));
  await page.getByLabel('Language').selectOption('Japanese');
  await page.getByLabel('Explicit content').check();
  await press(page, 'Save changes');
  await expect(page.getByRole('heading', { name: 'Renamed' })).toBeVisible();
  expect((await member.get(`/api/programs/${episode.program_id}`)).body).toMatchObject({
    language: 'ja',
    explicit: true,
    cover: { generated: false },
  });

  await page.getByRole('link', { name: 'Edit: Doomed' }).click();
  await press(page, 'Delete episode');
  await press(page, 'Delete for good');
  await expect(page.getByText('Nothing published')).toBeVisible();
  await page.getByRole('link', { name: 'Edit program' }).click();
  await press(page, 'Delete program');
  await press(page, 'Delete for good');
  await expect(page.getByText('No programs yet')).toBeVisible();
});

test('a new episode is offered the next number, and its draft leads on to chapters', async ({
  page,
  member,
}) => {
  const { program_id } = await publish(member, { season: 2, number: 11, seconds: 1 });
  await publish(member, { program_id, season: 2, number: 12, status: 'draft', seconds: 1 });
  await publish(member, { program_id, title: 'Bonus', seconds: 1 });
  await actAs(page, member);
  await page.goto(`/programs/${program_id}/episodes/create`);
  await page
    .getByLabel('Audio file')
    .setInputFiles(fileOf('ferry.mp3', await mp3File({ seconds: 1 })));
  await expect(page.getByLabel('Title')).toHaveValue('ferry');
  await expect(page.getByLabel('Title')).toHaveCSS('unicode-bidi', 'plaintext');
  await press(page, 'Make this one season 2, episode 13');
  await expect(page.getByLabel('Season')).toHaveValue('2');
  await expect(page.getByLabel('Episode number')).toHaveValue('13');
  await page.getByRole('radio', { name: 'Draft' }).check();
  await press(page, 'Save draft');
  await page.getByRole('link', { name: 'Edit chapters' }).click();
  await expect(page.getByText('No chapters yet')).toBeVisible();
});

test('a form asks before it is left, and survives being signed out', async ({
  page,
  member,
  site,
}) => {
  await actAs(page, member);
  await page.goto('/programs/create');
  await page.getByLabel('Title').click();
  await fillIn(page, { Title: 'Half done' });
  const asked = page
    .waitForEvent('dialog')
    .then(async (dialog) => (await dialog.dismiss(), dialog.type()));
  await page.getByRole('link', { name: 'Home' }).click({ noWaitAfter: true });
  expect(await asked).toBe('confirm');

  await member.post('/api/logout');
  await press(page, 'Create program');
  await expect(page.getByText('You have been signed out')).toBeVisible();
  await actAs(page, await site.logIn(member.user.email));
  await page.route('**/api/programs', (route) => route.abort(), { times: 1 });
  await press(page, 'Create program');
  await expect(page.getByText('The server cannot be reached')).toBeVisible();
  await press(page, 'Create program');
  await expect(page.getByRole('heading', { name: 'Half done' })).toBeVisible();
});

test("a stranger gets the 403 page for another's program", async ({ page, member, site }) => {
  const { id, program_id } = await publish(member, { seconds: 2 });
  await actAs(page, await site.addMember());
  for (const path of [
    `/episodes/${id}/edit`,
    ...['edit', 'manage', 'episodes/create'].map((end) => `/programs/${program_id}/${end}`),
  ]) {
    expect((await page.goto(path))?.status()).toBe(403);
    await expect(page.getByText("This page is for the program's team")).toBeVisible();
  }
});
