import { createProgram } from '../support/api-content.ts';
import { actAs, expect, expectSound, press, publish, test } from './fixtures.ts';
import { expectAccessible } from './page-checks.ts';

const boxOf = (page) => page.getByRole('combobox', { name: 'Search' });
const resultsOf = (page) => page.getByRole('list', { name: 'Results' }).getByRole('link');

test('a member follows a suggestion by keyboard, and plays a result', async ({
  page,
  site,
  member,
}) => {
  const program = await createProgram(member, { title: 'Quokka <i>hour</i>' });
  await publish(member, { program_id: program.id, title: 'Quökkas at dawn', seconds: 20 });
  await actAs(page, await site.addMember());
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto('/browse/programs');
  expect(fetched.join()).not.toContain('suggestions');

  const box = boxOf(page);
  const options = page.getByRole('listbox').getByRole('option');
  await box.pressSequentially('quok');
  await expect(options).toContainText(['Quokka <i>hour</i>', 'Quökkas at dawn', 'See all']);
  await box.press('Escape');
  await expect(box).toHaveAttribute('aria-expanded', 'false');
  await box.press('ArrowDown');
  await expect(options).toHaveCount(3);
  await box.press('ArrowUp');
  await box.press('ArrowUp');
  await expect(page.getByRole('option', { selected: true })).toContainText('Quökkas at dawn');
  await expectAccessible(page, { within: '[role=search]' });
  await box.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Quökkas at dawn');

  await box.fill('quokka');
  await page.getByRole('option', { name: 'See all results' }).click();
  await expect(resultsOf(page).locator('mark')).toHaveText(['Quokka', 'Quökka']);
  await press(page, 'Play: Quökkas at dawn');
  await expectSound(page);
  await expectAccessible(page);
});

test('a late answer is ignored, and keys belong to the IME while it composes', async ({
  stranger: page,
  site,
  member,
}) => {
  await createProgram(member, { title: 'Wombat talk' });
  await createProgram(member, { title: '今夜は札幌から' });
  const held = Promise.withResolvers();
  await page.route('**/suggestions?q=wombat', held.resolve);
  await page.goto(`${site.origin}/search`);
  await boxOf(page).fill('wombat');
  const late = await held.promise;

  await boxOf(page).clear();
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send('Input.imeSetComposition', {
    text: '札幌',
    selectionStart: 2,
    selectionEnd: 2,
  });
  const first = page.getByRole('listbox').getByRole('option').first();
  await expect(first).toContainText('今夜は札幌から');
  await late.fulfill({ response: await late.fetch() });
  await keyboard.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'ArrowDown' });
  await expect(boxOf(page)).not.toHaveAttribute('aria-activedescendant');

  await first.tap();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('今夜は札幌から');
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('a guest searches, and narrows the results by type', async ({ page, member }) => {
    const program = await createProgram(member, { title: 'Numbat news' });
    await publish(member, { program_id: program.id, description: 'On numbats.', seconds: 2 });
    await page.goto('/');
    await boxOf(page).fill('"NUMBAT"');
    await boxOf(page).press('Enter');
    await expect(resultsOf(page)).toHaveText(['Numbat news', 'Pilot']);
    await expect(page.locator('meta[name=robots]')).toHaveAttribute('content', 'noindex');

    const tabs = page.getByRole('navigation', { name: 'Types of result' });
    await tabs.getByRole('link', { name: 'Episodes' }).click();
    await expect(resultsOf(page)).toHaveText(['Pilot']);
    await expect(page.getByText('On numbats.')).toBeVisible();
    await tabs.getByRole('link', { name: 'People' }).click();
    await expect(page.getByRole('heading', { name: 'No people found' })).toBeVisible();

    await page.goto(`/search?q=${'a'.repeat(201)}`);
    await expect(page.getByRole('alert')).toContainText('200 characters');
  });
});
