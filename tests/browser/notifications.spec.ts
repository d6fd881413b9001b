import type { Page } from '@playwright/test';
import { createProgram } from '../support/api-content.ts';
import { comment, follow, like } from '../support/notifications.ts';
import { actAs, expect, press, publish, test } from './fixtures.ts';

const bell = (page: Page, name: string) =>
  page.getByRole('banner').getByRole('link', { name, exact: true });
const rows = (page: Page) =>
  page.getByRole('list', { name: 'Notifications' }).getByRole('listitem');

test('the badge updates by itself, except in a hidden tab', async ({ site, page, member }) => {
  const creator = await site.addMember();
  const program = await createProgram(creator);
  await follow(member, 'program', program);
  await actAs(page, member);
  await page.clock.install();
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto('/');
  await expect(bell(page, 'Notifications')).toBeVisible();
  // The app watches the bell from its start, which is also when it reads the account.
  await expect.poll(() => requests.join()).toContain('/api/listening');

  const setHidden = (value: boolean) =>
    page.evaluate(
      (value) => void Object.defineProperty(document, 'hidden', { value, configurable: true }),
      value,
    );
  await setHidden(true);
  await page.clock.fastForward(60_000);
  const episode = await publish(creator, { seconds: 2, program_id: program.id });
  await expect.poll(async () => (await member.get('/api/notifications')).body.data).toHaveLength(1);
  expect(requests.join()).not.toContain('unread-count');
  await setHidden(false);
  await page.clock.fastForward(20_000);
  await expect(bell(page, 'Notifications, 1 unread')).toHaveText('1');

  await bell(page, 'Notifications, 1 unread').click();
  await press(page, 'Unread: Night Shift has a new episode: Pilot');
  await expect(page).toHaveURL(`/episodes/${episode.id}`);
  await expect(bell(page, 'Notifications')).toHaveText('');

  const top = await comment(member, episode, 'Lovely');
  const reply = await comment(creator, episode, 'Thanks', top.id);
  await bell(page, 'Notifications').click();
  await press(page, 'Unread: Sample Member replied to you on Pilot');
  await expect(page).toHaveURL(
    `/episodes/${episode.id}/comments?thread=${top.id}#comment-${reply.id}`,
  );
});

test('deleting far down the list keeps the place and the focus', async ({ site, page, member }) => {
  const fan = await site.addMember();
  const episode = await publish(member, { seconds: 2 });
  for (let count = 0; count < 14; count += 1) await comment(fan, episode, `Take ${count}`);
  await actAs(page, member);
  await page.goto('/notifications');
  const remove = rows(page).nth(11).getByRole('button', { name: 'Delete' });
  await remove.press('Enter');
  await expect(rows(page)).toHaveCount(13);
  await expect(remove).toBeFocused();
  await expect(remove).toBeInViewport();

  await page.getByRole('button', { name: 'Mark all as read' }).press('Enter');
  await expect(rows(page).first().getByRole('button').first()).toBeFocused();
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('a creator chooses, opens, reads and deletes notifications', async ({
    site,
    page,
    member,
  }) => {
    const fan = await site.addMember();
    const episode = await publish(member, { seconds: 2, title: '<i>Pilot</i>' });
    await actAs(page, member);
    await page.goto('/notifications');
    await expect(page.getByRole('heading', { name: 'Nothing new' })).toBeVisible();
    await page.getByRole('link', { name: 'Notification settings' }).click();
    await page.getByLabel('New followers').uncheck();
    await press(page, 'Save');
    await expect(page.getByText('Saved.')).toBeVisible();
    await page.goto('/settings/notifications');
    await expect(page.getByLabel('New followers')).not.toBeChecked();

    await follow(fan, 'user', member.user);
    await like(fan, episode);
    for (const body of ['One', 'Two', '<b>Three</b>']) await comment(fan, episode, body);
    await page.goto('/notifications');
    await expect(rows(page)).toHaveCount(4);
    await expect(rows(page).first()).toContainText('<b>Three</b>');
    await press(page, 'Unread: Sample Member liked <i>Pilot</i>');
    await expect(page).toHaveURL(`/episodes/${episode.id}`);

    await bell(page, 'Notifications, 3 unread').click();
    await press(page, 'Mark as read');
    await expect(bell(page, 'Notifications, 2 unread')).toBeVisible();
    await press(page, 'Mark all as read');
    await expect(bell(page, 'Notifications')).toBeVisible();
    await press(page, 'Delete');
    await expect(rows(page)).toHaveCount(3);
  });
});
