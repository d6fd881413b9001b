import { createProgram, titlesOf } from '../support/api-content.ts';
import { mp3File } from '../support/audio.ts';
import { actAs, expect, fileOf, press, publish, test } from './fixtures.ts';

const titlesIn = (page) => page.locator('.table-lead a');
const fileRow = (page, name) => page.getByRole('listitem', { name, exact: true });
const usedBytes = async (member) => (await member.get('/api/user/storage')).body.used_bytes;

async function addEpisodes(member, statuses: Record<string, string>) {
  const { id: program_id } = await createProgram(member, { title: 'Harbour' });
  const episodes = [];
  for (const [title, status] of Object.entries(statuses))
    episodes.push(await publish(member, { program_id, title, status, seconds: 1 }));
  return episodes;
}

test('a creator goes from the overview to the drafts, and changes them in bulk', async ({
  page,
  member,
}) => {
  const [, cranes] = await addEpisodes(member, {
    Buoys: 'published',
    Cranes: 'draft',
    Anchors: 'draft',
  });
  await actAs(page, member);
  await page.goto('/dashboard');
  await expect(page.getByRole('group', { name: 'Downloads', exact: true })).toContainText('0');
  await page.getByRole('link', { name: 'Review drafts' }).click();
  await expect(titlesIn(page)).toHaveText(['Anchors', 'Cranes']);
  await page.getByLabel('Status').selectOption('Any status');
  await press(page, 'Title');
  await expect(titlesIn(page)).toHaveText(['Anchors', 'Buoys', 'Cranes']);

  await page.getByLabel('Select all').check();
  await press(page, 'Publish');
  await expect(page.getByRole('dialog')).toContainText('leaves out 1 episode already published');
  await member.post('/api/episodes/delete', { id: cranes.id });
  await press(page, 'Publish 2 episodes');
  await expect(page.getByRole('alert')).toContainText(
    '1 episode published. 1 episode could not be published:“Cranes”',
  );
  await expect(page.getByRole('cell', { name: 'Published' })).toHaveCount(2);

  await press(page, 'Delete Buoys');
  await press(page, 'Cancel');
  await press(page, 'Delete Anchors');
  await press(page, 'Delete 1 episode');
  await expect(titlesIn(page)).toHaveText(['Buoys']);
});

test('the keyboard keeps its place in a table, and in a form that waits for its answer', async ({
  page,
  member,
}) => {
  const [buoys] = await addEpisodes(member, { Buoys: 'published', Anchors: 'published' });
  const button = (name) => page.getByRole('button', { name, exact: true });
  await actAs(page, member);
  await page.goto('/dashboard/episodes');
  await button('Delete Anchors').press('Enter');
  await button('Delete 1 episode').press('Enter');
  await expect(button('Delete Buoys')).toBeFocused();

  await page.goto(`/episodes/${buoys.id}/edit/chapters`);
  await button('Save chapters').press('Enter');
  await expect(page.getByText('Chapters saved')).toBeVisible();
  await expect(button('Save chapters')).toBeFocused();

  // Focus that was given up stays so, whatever the page does next.
  await button('Save chapters').evaluate(async (control) => {
    control.blur();
    await new Promise((later) => setTimeout(later));
    document.body.append(document.createElement('div'));
  });
  await expect(button('Save chapters')).not.toBeFocused();
});

test('on a phone, a newcomer is invited to start, and the tables fit and work', async ({
  stranger: phone,
  member,
  site,
}) => {
  await actAs(phone, member);
  await phone.goto(`${site.origin}/dashboard`);
  for (const name of ['New program', 'New radio program', 'Bring your podcast', /those I follow/])
    await expect(phone.getByRole('link', { name })).toBeVisible();

  await addEpisodes(member, { Buoys: 'published', Anchors: 'published' });
  await member.post('/api/posts', { title: 'Low tide', body: 'No show today.' });
  const tap = (name) => phone.getByRole('button', { name, exact: true }).tap();
  const open = (name) =>
    phone.getByRole('navigation', { name: 'Studio' }).getByRole('link', { name }).tap();

  await open('Episodes');
  await expect(phone.getByRole('link', { name: 'Analytics' })).toBeInViewport({ ratio: 1 });
  await phone.getByLabel('Sort by').selectOption('Title, Z to A');
  await expect(titlesIn(phone)).toHaveText(['Buoys', 'Anchors']);
  await phone.getByLabel('Select Buoys').tap();
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await tap('Unpublish');
  await tap('Unpublish 1 episode');
  await expect(phone.getByRole('row').filter({ hasText: 'Buoys' })).toContainText('Draft');

  await open('Posts');
  await tap('Delete Low tide');
  await tap('Delete 1 post');
  await expect(phone.getByText('No posts yet')).toBeVisible();
  await expect(phone.getByLabel('Search posts')).toBeHidden();

  await open('Programs');
  await tap('Delete Harbour');
  await expect(phone.getByRole('dialog')).toContainText('This deletes 2 episodes');
  await tap('Delete 1 program');
  await expect(phone.getByText('No programs yet')).toBeVisible();
});

test('several files become episodes in order, and a bad one harms no other', async ({
  page,
  member,
}) => {
  const { id } = await createProgram(member);
  const plain = await mp3File({ seconds: 1 });
  await actAs(page, member);
  await page.goto('/dashboard/upload');
  await page
    .getByLabel('Audio files')
    .setInputFiles([
      fileOf('part_10.mp3', plain),
      fileOf('part_1.mp3', await mp3File({ seconds: 1, title: 'From the tag' })),
      fileOf('part_2.mp3', Buffer.from('Only words. '.repeat(99))),
      fileOf('part_3.mp3', plain),
      fileOf('part_11.mp3', plain),
    ]);
  await expect(page.getByLabel('Title of part_1.mp3')).toHaveValue('From the tag');
  await expect(fileRow(page, 'part_2.mp3').getByRole('alert')).toContainText(/not .*audio/);
  await expect(fileRow(page, 'part_2.mp3').getByRole('button', { name: 'Retry' })).toBeHidden();
  await page.getByLabel('Title of part_3.mp3').fill('Typed');
  await page.getByLabel('Title of part_11.mp3').fill('');
  await press(page, 'Publish 4 episodes');
  await expect(page.getByText('3 episodes added, and 2 files left out')).toBeVisible();
  await expect(fileRow(page, 'part_11.mp3')).toContainText('This field is required');

  await page.getByLabel('Title of part_11.mp3').fill('Mended');
  await press(page, 'Save 1 draft');
  await page.getByText('4 episodes added').getByRole('link').click();
  await expect(titlesIn(page)).toHaveText(['Mended', 'part 10', 'Typed', 'From the tag']);
  const published = await member.get(`/api/episodes?program_id=${id}&status=published`);
  expect(titlesOf(published)).toEqual(['part 10', 'Typed', 'From the tag']);

  await page.goto('/programs');
  await expect(page.getByRole('listitem').filter({ hasText: 'Mended' })).toContainText('Draft');
});

test('a running upload shows its progress, warns before leaving, and can be cancelled and retried', async ({
  page,
  member,
  link,
}) => {
  await createProgram(member);
  await actAs(page, member);
  await page.goto(`${link.origin}/dashboard/upload`);
  await expect(page.getByText('Choose audio files')).toBeVisible();
  link.limitTo(200_000);
  await page
    .getByLabel('Audio files')
    .setInputFiles(fileOf('long.mp3', await mp3File({ seconds: 400 })));
  await expect
    .poll(async () => Number(await page.getByRole('progressbar').getAttribute('aria-valuenow')))
    .toBeGreaterThan(0);

  const questions = [];
  page.once('dialog', (dialog) => (questions.push(dialog.message()), dialog.dismiss()));
  const back = page.getByRole('main').getByRole('link', { name: 'Episodes' });
  await back.click();
  expect(questions).toEqual(['Leave this page? What is unfinished here will be lost.']);

  await press(page, 'Cancel');
  link.limitTo(Infinity);
  await expect.poll(() => usedBytes(member)).toBe(0);
  await press(page, 'Retry');
  await expect(page.getByText('Uploaded · 6:40')).toBeVisible();

  page.once('dialog', (dialog) => dialog.accept());
  await back.click();
  await expect(page.getByText('No episodes yet')).toBeVisible();
  await expect.poll(() => usedBytes(member)).toBe(0);
});
