import { bodyOf } from '../support/api-caller.ts';
import { picture } from '../support/api-content.ts';
import { ADMIN } from '../support/server.ts';
import { actAs, expect, expectSound, fileOf, fillIn, press, publish, test } from './fixtures.ts';

const write = async (author, title) =>
  bodyOf(await author.post('/api/posts', { title, body: 'Hello.' }));

test('a member writes, edits and deletes a post that a guest reads', async ({
  page,
  member,
  stranger,
  site,
}) => {
  const title = 'A <b>new</b> mast';
  await actAs(page, member);
  await page.goto('/posts/create');
  await fillIn(page, { Title: title, Text: 'It is **up**. <i>Really</i>' });
  await press(page, 'Preview');
  await expect(page.getByRole('region', { name: 'Preview' })).toHaveText('It is up. <i>Really</i>');
  await page
    .getByLabel('Picture file')
    .setInputFiles(fileOf('mast.png', Buffer.from('no picture')));
  await fillIn(page, { 'What the picture shows': 'The mast' });
  await press(page, 'Publish');
  await expect(page.getByText('This file is not a picture')).toBeVisible();
  await page
    .getByLabel('Picture file')
    .setInputFiles(fileOf('mast.png', await picture(800, 400).png().toBuffer()));
  await press(page, 'Publish');
  await expect(page.getByRole('heading', { name: title })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Report' })).toBeHidden();

  await stranger.goto(page.url());
  await expect(stranger.getByRole('img', { name: 'The mast' })).toHaveJSProperty('complete', true);
  await expect(stranger.getByRole('link', { name: 'Report' })).toBeVisible();

  await page.getByRole('link', { name: 'Edit post' }).click();
  await press(page, 'Remove picture');
  await press(page, 'Save changes');
  await expect(page.getByText('Edited')).toBeVisible();
  await expect(page.getByRole('img', { name: 'The mast' })).toBeHidden();

  await actAs(stranger, await site.addMember());
  expect((await stranger.goto(`${page.url()}/edit`))?.status()).toBe(403);
  await page.getByRole('link', { name: 'Edit post' }).click();
  await press(page, 'Delete post');
  await press(page, 'Delete for good');
  await expect(page).toHaveURL('/posts');
  await expect(page.getByRole('link', { name: title })).toBeHidden();
});

test("a follower's home starts with what they follow, and it plays", async ({
  page,
  member,
  site,
}) => {
  const creator = await site.addMember();
  const episode = await publish(creator, { title: 'Followed episode' });
  await write(creator, 'Followed post');
  await actAs(page, member);
  await page.goto('/');
  await expect(page.getByText('this page will start with their news')).toBeVisible();

  bodyOf(
    await member.post('/api/relation', { target_type: 'program', target_id: episode.program_id }),
  );
  await page.reload();
  await expect(page.getByRole('main').getByRole('heading', { level: 2 }).first()).toHaveText(
    'From what you follow',
  );
  await expect(page.getByRole('link', { name: 'Followed episode' })).toHaveCount(1);
  await press(page, /^Play.*Followed episode/);
  await expectSound(page);
  await page.getByRole('main').getByRole('link', { name: 'Timeline' }).click();
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([
    /Followed post/,
    /Followed episode/,
  ]);
});

test("an admin announces on everyone's home, and deletes a member's post", async ({
  page,
  member,
  stranger,
  site,
}) => {
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  await publish(member);
  const announcement = await write(admin, 'Back on Monday');
  await stranger.goto(site.origin);
  await expect(stranger.getByRole('region', { name: 'Announcement' })).toContainText(
    'Back on Monday',
  );
  await expect(stranger.getByRole('button', { name: /^Play/ }).first()).toBeInViewport({
    ratio: 1,
  });
  await admin.delete(`/api/posts/${announcement.id}`);

  const { id } = await write(member, 'Cheap valves');
  await actAs(page, admin);
  await page.goto(`/posts/${id}`);
  await page.getByText('Delete this post').click();
  await press(page, 'Delete for good');
  await expect(page).toHaveURL('/posts');
  expect((await member.get(`/api/posts/${id}`)).status).toBe(404);
});
