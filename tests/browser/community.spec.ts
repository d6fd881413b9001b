import type { Page } from '@playwright/test';
import { bodyOf } from '../support/api-caller.ts';
import { ADMIN, PASSWORD } from '../support/server.ts';
import { actAs, expect, expectSound, fillIn, press, publish, test } from './fixtures.ts';

const hydrated = (page: Page) =>
  expect(page.locator('astro-island[client=calm][ssr]')).toHaveCount(0, { timeout: 15_000 });

const likeButton = (page: Page) => page.getByRole('button', { name: 'Like', exact: true });

test('likes and follows show at once, agree across the page, and roll back', async ({
  page,
  site,
  member,
}) => {
  const episode = await publish(member, { seconds: 2 });
  await actAs(page, await site.addMember());
  await page.goto(`/episodes/${episode.id}`);
  await hydrated(page);

  const held = Promise.withResolvers();
  await page.route('**/api/like', (route) => held.promise.then(() => route.continue()));
  await likeButton(page).click({ clickCount: 3 });
  await expect(page.getByRole('link', { name: '1 like' })).toBeVisible();
  held.resolve(undefined);
  await expect
    .poll(async () => bodyOf(await member.get(`/api/episodes/${episode.id}`)).like_count)
    .toBe(1);

  await page.route(
    '**/api/relation',
    (route) => route.fulfill({ status: 403, json: { detail: 'Not now.' } }),
    { times: 1 },
  );
  await press(page, 'Follow');
  await expect(page.locator('#snackbar')).toHaveText('Not now.');
  await expect(page.getByRole('link', { name: '0 followers' })).toBeVisible();
  await Promise.all([page.waitForResponse('**/api/relation'), press(page, 'Follow')]);
  await page.getByRole('link', { name: '1 follower' }).click();
  await expect(page.getByRole('main').getByRole('listitem')).toHaveCount(1);
});

test('two members talk, a moment plays, and a failed send keeps its text', async ({
  page,
  stranger,
  site,
  member,
}) => {
  const path = `/episodes/${(await publish(member)).id}`;
  await actAs(stranger, await site.addMember());
  await stranger.goto(path);
  await hydrated(stranger);
  await fillIn(stranger, {
    'Your comment': 'That <i>bell</i>!',
    'At a moment in the audio': '1:05',
  });
  await stranger.route('**/api/comments', (route) => route.abort(), { times: 1 });
  await press(stranger, 'Comment');
  await expect(stranger.getByText('cannot be reached')).toBeVisible();
  await press(stranger, 'Comment');
  await expect(stranger.getByRole('link', { name: '1 comment' })).toBeVisible();
  await expect(stranger.getByLabel('Your comment')).toHaveValue('');

  await actAs(page, member);
  await page.goto(path);
  await hydrated(page);
  await press(page, 'Play from 1:05');
  await expectSound(page, 65);
  await page.getByText('Reply', { exact: true }).click();
  await page.keyboard.type('A buoy.');
  await page.keyboard.press('Control+Enter');
  await expect(page.getByText('Reply', { exact: true })).toBeFocused();
  await expect(page.getByLabel('Your reply')).toBeHidden();
  await expect(page.locator('.comment .comment')).toContainText('A buoy.');
  page.once('dialog', (dialog) => dialog.accept());
  await expect(page.getByText('That <i>bell</i>!')).toBeVisible();
  await page.getByLabel('More about the comment').first().click();
  await press(page, 'Delete');
  await expect(page.getByText('no longer shown')).toBeVisible();

  await stranger.reload();
  await expect(stranger.locator('.comments').first()).toContainText(/no longer shown.*A buoy/);
});

test('a long comment outlives Back and an ended login, and opens in its thread', async ({
  page,
  member,
}) => {
  const body = `${'Fog again. '.repeat(60)}The end.`;
  await actAs(page, member);
  await page.goto(`/episodes/${(await publish(member, { seconds: 2 })).id}`);
  await hydrated(page);
  await fillIn(page, { 'Your comment': body });
  await page.getByRole('link', { name: '0 likes' }).click();
  await expect(page.getByLabel('Your comment')).toBeHidden();
  await page.goBack();
  await expect(page.getByLabel('Your comment')).toHaveValue(body);

  await page.context().clearCookies({ name: 'auth-token' });
  await press(page, 'Comment');
  await expect(page.getByText('Sign in in a new tab')).toBeVisible();
  await actAs(page, member);
  await press(page, 'Comment');
  await expect(page.locator('.comment')).not.toContainText('The end.');
  await page.getByRole('link', { name: 'Read on' }).click();
  await expect(page.locator('.comment')).toContainText(body);
  await page.goBack();
  await expect(page.getByRole('link', { name: 'Read on' })).toBeVisible();
  await hydrated(page);
  await expect(page.getByLabel('Your comment')).toHaveValue('');
});

test("a guest's tap outlives a look at registering and the app bar's link", async ({
  page,
  site,
  member,
}) => {
  const { user } = await site.addMember();
  await page.goto(`/users/${member.user.user_id}`);
  await page.getByRole('link', { name: 'Follow', exact: true }).click();
  await page.getByRole('link', { name: 'Create an account' }).click();
  await expect(page.getByRole('heading', { name: 'Create an account' })).toBeVisible();
  await page.getByRole('banner').getByRole('link', { name: 'Sign in' }).click();
  await expect(page.getByText('your follow is added')).toBeVisible();
  await fillIn(page, { 'E-mail address': user.email, Password: PASSWORD });
  await press(page, 'Sign in');
  await expect(page.getByRole('button', { name: 'Following' })).toBeVisible();
  await expect(page.getByText('You now follow Sample Member.')).toBeVisible();
});

test('a member reports and blocks another, and an admin reads the report', async ({
  page,
  stranger,
  site,
  member,
}) => {
  const other = await site.addMember();
  await actAs(page, member);
  await page.goto(`/users/${other.user.user_id}`);
  await page.getByRole('link', { name: 'Report' }).click();
  await fillIn(page, { 'Anything else they should know': 'Sells fog.' });
  await press(page, 'Send report');
  await expect(page.getByLabel('What is wrong?')).toHaveAttribute('aria-invalid', 'true');
  await page.getByLabel('What is wrong?').selectOption('spam');
  await press(page, 'Send report');
  await page.getByRole('link', { name: 'Back to the member' }).click();
  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Block');
  await expect(page.getByRole('button', { name: 'Unblock' })).toBeVisible();

  await actAs(stranger, other);
  await stranger.goto(`/users/${member.user.user_id}`);
  await hydrated(stranger);
  await press(stranger, 'Follow');
  await expect(stranger.locator('#snackbar')).toHaveText('You cannot follow this member.');

  await page.goto('/settings/relations?view=blocked');
  await press(page, /^Unblock/);
  await expect(page.getByText('Nobody here')).toBeVisible();
  await actAs(page, await site.logIn(ADMIN.ADMIN_EMAIL));
  await page.goto('/admin/reports');
  await expect(page.getByText('Sells fog.')).toBeVisible();
  await page.getByRole('listitem').filter({ hasText: 'Sells fog.' }).getByText('Dismiss').click();
  await expect(page.getByText('Sells fog.')).toBeHidden();
});

test('a report can be called off, for an episode and for a comment', async ({
  page,
  site,
  member,
}) => {
  const { id } = await publish(member, { seconds: 2 });
  const comment = bodyOf(await member.post('/api/comments', { episode_id: id, body: 'Buy fog.' }));
  await actAs(page, await site.addMember());
  await page.goto(`/episodes/${id}`);
  await page.getByRole('link', { name: 'Report this episode' }).click();
  await page.getByRole('link', { name: 'Cancel' }).click();
  await expect(page).toHaveURL(`/episodes/${id}`);

  await hydrated(page);
  await page.getByLabel(/^More about the comment/).click();
  await page.getByRole('link', { name: 'Report', exact: true }).click();
  await page.getByRole('link', { name: 'Cancel' }).click();
  await expect(page).toHaveURL(
    `/episodes/${id}/comments?thread=${comment.id}#comment-${comment.id}`,
  );
});

test.describe('with JavaScript off', () => {
  test.use({ javaScriptEnabled: false });

  test("a guest's like is carried out after signing in, and they follow and comment", async ({
    page,
    site,
    member,
  }) => {
    const { user } = await site.addMember();
    await page.goto(`/episodes/${(await publish(member, { seconds: 2 })).id}`);
    await page.getByRole('link', { name: 'Like', exact: true }).click();
    await fillIn(page, { 'E-mail address': user.email, Password: PASSWORD });
    await press(page, 'Sign in');
    await expect(likeButton(page)).toHaveAttribute('aria-pressed', 'true');
    await expect(page.getByText('Your like is added.')).toBeVisible();
    await likeButton(page).click();
    await expect(page.getByText('Your like is added.')).toBeHidden();
    await expect(page.getByRole('link', { name: '0 likes' })).toBeVisible();
    await press(page, 'Follow');
    await expect(page.getByRole('link', { name: '1 follower' })).toBeVisible();

    await fillIn(page, { 'Your comment': 'Lovely.', 'At a moment in the audio': 'soon' });
    await press(page, 'Comment');
    await expect(page.getByText('minutes and seconds')).toBeVisible();
    await fillIn(page, { 'At a moment in the audio': '' });
    await press(page, 'Comment');
    await expect(page.locator('.comment')).toContainText('Lovely.');
    await page.getByText('Reply', { exact: true }).click();
    await fillIn(page, { 'Your reply': 'Still lovely.' });
    await press(page, 'Send');
    await page.getByLabel('More about the comment').last().click();
    await press(page, 'Delete');
    await expect(page.locator('.comment')).toHaveCount(1);
  });
});
