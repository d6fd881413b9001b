import { join } from 'node:path';
import type { Page } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { bodyOf } from '../support/api-caller.ts';
import { createProgram } from '../support/api-content.ts';
import { ADMIN } from '../support/server.ts';
import { test as testAlone } from './app-fixtures.ts';
import { actAs, expect, fillIn, pickAction, press, publish, test } from './fixtures.ts';
import { expectAccessible, expectNoSidewaysScroll } from './page-checks.ts';

async function expectUsable(page: Page) {
  await expectAccessible(page, { within: 'main' });
  await expectNoSidewaysScroll(page);
}

test('on a phone, an admin suspends a member, whose cached pages go at once, then deletes them', async ({
  page: guest,
  stranger: phone,
  site,
  member,
}) => {
  const handle = member.user.user_id;
  const episode = await publish(member, { seconds: 2 });
  const paths = [`/users/${handle}`, `/programs/${episode.program_id}`, `/episodes/${episode.id}`];
  const statuses = () =>
    Promise.all(paths.map(async (path) => (await guest.request.get(path)).status()));
  expect(await statuses()).toEqual([200, 200, 200]);

  await actAs(phone, await site.logIn(ADMIN.ADMIN_EMAIL));
  await phone.goto('/admin/users');
  await phone.getByLabel('Search members').fill(`${handle}@`);
  await expect(phone.getByRole('button', { name: /^Actions for/ })).toHaveCount(1);
  await expectUsable(phone);
  await pickAction(phone, `@${handle}`, 'Suspend');
  await fillIn(phone, { Reason: 'Sold fog.' });
  await press(phone, 'Suspend');
  await expect(phone.getByRole('row', { name: handle })).toContainText('SuspendedSold fog.');
  await expect(phone.getByLabel(`Actions for @${handle}`).first()).toBeFocused();
  expect(await statuses()).toEqual([404, 404, 404]);

  await guest.goto('/login');
  await guest.getByLabel(/mail/).fill(member.user.email);
  await fillIn(guest, { Password: ADMIN.ADMIN_PASSWORD });
  await press(guest, 'Sign in');
  await expect(guest.getByText('This account is suspended. The reason: Sold fog.')).toBeVisible();

  await pickAction(phone, `@${handle}`, 'Delete');
  await expect(phone.getByRole('dialog')).toContainText('Night Shift, with 1 episode');
  await press(phone, 'Delete for good');
  await expect(phone.getByText('No members match.')).toBeVisible();
  await phone.getByRole('link', { name: 'Audit log' }).click();
  await expect(phone.getByRole('row', { name: `@${handle}` })).toContainText('Deleted a member');
});

test('the last admin is kept, and a copied link confirms a member', async ({ page, site }) => {
  const newcomer = await site.addMember({ verified: false });
  await actAs(page, await site.logIn(ADMIN.ADMIN_EMAIL));
  await page.goto('/admin');
  await expect(page.getByRole('link', { name: /^\d+ unconfirmed member/ })).toBeVisible();
  await page.goto('/admin/users?role=admin');
  await pickAction(page, '@admin', 'Remove admin role');
  await press(page, 'Remove admin role');
  await expect(page.getByRole('dialog')).toContainText('This is the last admin.');
  await press(page, 'Cancel');

  await page.getByLabel('Role', { exact: true }).selectOption('Members');
  await pickAction(page, `@${newcomer.user.user_id}`, 'Get confirmation link');
  await press(page, 'Make link');
  const url = await page.getByLabel('Link', { exact: true }).inputValue();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(page, 'Copy link');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(url);

  const token = new URL(url).searchParams.get('token');
  bodyOf(await newcomer.post('/api/verify-email', { token }));
  expect(bodyOf(await newcomer.get('/api/user')).email_verified).toBe(true);
});

test('the overview leads to a pending program, whose owner reads the decision', async ({
  page,
  site,
  member,
}) => {
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  const { id } = await createProgram(member, { title: 'Awaited' });
  const listing = async () => (await fetch(`${site.origin}/browse/programs`)).text();
  expect(await listing()).toContain('Awaited');
  bodyOf(await admin.post(`/api/admin/programs/${id}/status`, { status: 'pending' }));
  expect(await listing()).not.toContain('Awaited');

  await actAs(page, admin);
  await page.goto('/admin?period=7d');
  await expect(page.getByRole('table', { name: 'New members' }).getByRole('row')).toHaveCount(7);
  await expectUsable(page);
  await page.getByRole('link', { name: /pending program/ }).click();
  await pickAction(page, 'Awaited', 'Approve');
  await fillIn(page, { Reason: 'Welcome aboard' });
  await press(page, 'Approve');
  await expect(page.getByRole('link', { name: 'Awaited' })).toBeHidden();
  expect(await listing()).toContain('Awaited');

  await actAs(page, member);
  await page.goto('/notifications');
  await expect(page.getByText('Welcome aboard')).toBeVisible();
});

test('on a phone, a report is upheld', async ({ stranger: phone, site, member }) => {
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  const post = bodyOf(await member.post('/api/posts', { title: 'Cheap mist', body: 'Buy now' }));
  bodyOf(
    await admin.post('/api/reports', { target_type: 'post', target_id: post.id, reason: 'spam' }),
  );

  await actAs(phone, admin);
  await phone.goto('/admin/reports');
  const card = phone.getByRole('listitem').filter({ hasText: 'Cheap mist' });
  await card.getByText('Take action').click();
  await card.getByLabel(`Suspend @${member.user.user_id}`).check();
  await expectUsable(phone);
  await card.getByRole('button', { name: 'Apply and close' }).click();
  await expect(phone.getByText('The report is closed.')).toHaveText(
    /off the site\. Its author is suspended/,
  );
  await expect(card).toBeHidden();
  expect((await member.get('/api/user')).status).toBe(401);
  expect(bodyOf(await admin.get('/api/admin/audit?q=Cheap+mist')).data).toMatchObject([
    { kind: 'post.delete' },
  ]);
});

test('on a phone, an admin empties the trash', async ({ stranger: phone, site, member }) => {
  const { id } = await publish(member, { seconds: 2 });
  bodyOf(await member.post('/api/episodes/delete', { id }));
  await actAs(phone, await site.logIn(ADMIN.ADMIN_EMAIL));
  await phone.setViewportSize({ width: 360, height: 740 });
  await phone.goto('/admin/system');

  await phone.getByText('Empty the trash').click();
  await expectUsable(phone);
  await phone.getByRole('button', { name: /^Delete \d+ files? for good$/ }).click();
  await expect(phone.getByText('It is empty.')).toBeVisible();
});

testAlone(
  'the overview leads to a job that gave up, until it is discarded',
  async ({ page, station }) => {
    new Sqlite(join(station.dataDir, 'skywave.db'))
      .exec(
        `insert into jobs (id, kind, payload, run_at, failed_at, error)
       values ('stuck', 'search.index', 'null', 0, ${Date.now()}, 'The disk is full.')`,
      )
      .close();
    await actAs(page, await station.logIn(ADMIN.ADMIN_EMAIL));
    await page.goto('/admin');
    await page.getByRole('link', { name: '1 failed job' }).click();
    await expect(page.getByRole('list', { name: 'Failed jobs' })).toContainText(
      'The disk is full.',
    );
    await press(page, /^Discard/);
    await expect(page.getByText('Nothing has failed.')).toBeVisible();
    await page.goto('/admin');
    await expect(page.getByText('Nothing is waiting for you.')).toBeVisible();
  },
);
