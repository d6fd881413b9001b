import { createProgram, joinTeam, picture } from '../support/api-content.ts';
import { bodyOf } from '../support/api-caller.ts';
import { PASSWORD } from '../support/server.ts';
import { actAs, expect, fileOf, fillIn, press, test } from './fixtures.ts';

const accountOf = async (member) => bodyOf(await member.get('/api/user'));

test('a member edits their own profile, and nobody else can', async ({ page, site, member }) => {
  const other = await accountOf(await site.addMember());
  await actAs(page, member);
  expect((await page.goto(`/users/${other.user_id}/edit`))?.status()).toBe(403);

  await page.goto('/settings');
  await fillIn(page, { 'Current password': PASSWORD, 'New password': 'a longer secret' });
  await press(page, 'Change password');
  await expect(page.getByText('Your password is changed')).toBeInViewport();

  await page.getByRole('link', { name: 'Edit profile' }).click();
  const portrait = await picture(300, 500).png().toBuffer();
  await page.getByLabel('Avatar file').setInputFiles(fileOf('me.png', portrait));
  await expect(page.getByAltText('The chosen avatar')).toHaveJSProperty('naturalWidth', 300);
  await fillIn(page, { 'Your name': '<b>Ada</b>', Handle: other.user_id, Bio: 'Night radio' });
  await press(page, 'Save changes');
  await expect(page.getByText('This handle is already taken')).toBeVisible();
  await fillIn(page, { Handle: 'Ada-Edits' });
  await press(page, 'Save changes');
  await expect(page).toHaveURL('/users/ada-edits');
  await expect(page.getByRole('heading', { name: '<b>Ada</b>' })).toBeVisible();

  await page.goto('/users/ada-edits/edit');
  await expect(page.getByAltText('The current avatar')).toHaveJSProperty('naturalWidth', 256);
  await press(page, 'Remove avatar');
  await press(page, 'Save changes');
  await expect(page).toHaveURL('/users/ada-edits');
  expect(await accountOf(member)).toMatchObject({ avatar: null, bio: 'Night radio' });
});

test.describe('with JavaScript off', () => {
  test.use({ javaScriptEnabled: false });

  test('a member changes their address and password, then signs out everywhere', async ({
    page,
    site,
    member,
  }) => {
    await actAs(page, member);
    await page.goto('/settings');
    await fillIn(page, { 'New address': 'moved@example.org', 'Your password': 'not this one' });
    await press(page, 'Change address');
    await expect(page.getByText('This is not your password.')).toBeInViewport();
    await fillIn(page, { 'Your password': PASSWORD });
    await press(page, 'Change address');
    await expect(page.getByRole('button', { name: 'Cancel the change' })).toBeVisible();

    const { link } = await site.mailTo('moved@example.org');
    await page.goto(link);
    expect((await accountOf(member)).email).not.toBe('moved@example.org');
    await press(page, 'Use this address');
    await expect(page.getByRole('heading', { name: 'Address changed' })).toBeVisible();
    for (const dead of [link, '/confirm-address']) {
      expect((await page.goto(dead))?.status()).toBe(200);
      await expect(page.getByText('let you ask for a new link')).toBeVisible();
    }

    await page.goto('/settings');
    await fillIn(page, { 'Current password': PASSWORD, 'New password': 'a longer secret' });
    await press(page, 'Change password');
    await expect(page.getByText('Your password is changed')).toBeInViewport();
    await press(page, 'Sign out everywhere');
    await expect(page.getByText('You are signed out everywhere')).toBeVisible();
    await fillIn(page, { 'E-mail address': 'moved@example.org', Password: 'a longer secret' });
    await press(page, 'Sign in');
    await expect(page).toHaveURL('/');
  });

  test('an owner takes their data, hands a program over and leaves', async ({
    page,
    site,
    member,
  }) => {
    const host = await site.addMember();
    const { id } = await createProgram(member, { title: 'Shared <i>' });
    await createProgram(member, { title: 'Solo' });
    await joinTeam(member, id, host);
    await actAs(page, member);
    await page.goto('/settings/data');

    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Download my data' }).click();
    expect((await download).suggestedFilename()).toMatch(/^member\d+-data\.zip$/);
    expect(await (await download).failure()).toBeNull();

    await expect(page.getByText('Solo, with its feed and 0 episodes')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Delete my account' })).toHaveCount(0);
    await page.getByRole('link', { name: 'Shared <i>' }).click();
    await page.getByLabel('Make owner').click();
    await press(page, 'Hand the program over');
    await expect(page.getByText('The program has a new owner')).toBeVisible();

    await page.goto('/settings/data');
    await fillIn(page, { 'Your password': PASSWORD });
    await press(page, 'Delete my account');
    await expect(page.getByText('Your account is deleted')).toBeVisible();
    expect(bodyOf(await host.get(`/api/programs/${id}/team`)).data).toMatchObject([
      { role: 'owner' },
    ]);
  });
});
