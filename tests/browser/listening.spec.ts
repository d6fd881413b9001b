import type { Page } from '@playwright/test';
import { bodyOf } from '../support/api-caller.ts';
import { PASSWORD } from '../support/server.ts';
import {
  actAs,
  audioState,
  expect,
  expectSound,
  fillIn,
  press,
  publish,
  test,
  type Member,
} from './fixtures.ts';

const player = (page: Page) => page.getByRole('region', { name: 'Player' });
const slider = (page: Page) => page.getByLabel('Position').first();
const continueRow = (page: Page) => page.locator('#continue');
const listeningOf = async (member: Member) => bodyOf(await member.get('/api/listening'));
const secondsOf = async (member: Member) =>
  (await listeningOf(member)).positions.map((position) => position.position_seconds);
const keptBy = (page: Page) => page.evaluate(() => JSON.stringify(localStorage));

async function choose(page: Page, title: string, choice: string) {
  await press(page, `More: ${title}`);
  await press(page, choice);
}

async function startAndPause(page: Page, title: string) {
  await press(page, new RegExp(`^Play.*: ${title}$`));
  await expectSound(page);
  await press(page, 'Pause');
}

test('two devices converge on the later listening, although the older arrives last', async ({
  page: desk,
  stranger: phone,
  member,
}) => {
  const episode = await publish(member, { title: 'Commute', seconds: 600 });
  // Wide enough for the position's slider, and with a clock that is an hour ahead.
  await phone.setViewportSize({ width: 1280, height: 720 });
  await phone.clock.install({ time: Date.now() + 3_600_000 });
  for (const page of [phone, desk]) {
    await actAs(page, member);
    await page.goto(`/episodes/${episode.id}`);
    await startAndPause(page, 'Commute');
  }

  await phone.context().setOffline(true);
  await slider(phone).fill('400');
  await desk.waitForTimeout(500);
  await slider(desk).fill('150');
  await expect.poll(() => secondsOf(member)).toEqual([150]);
  await phone.context().setOffline(false);
  await expect(slider(phone)).toHaveValue('150');

  // A tab that closes at once still hands over its place.
  await slider(phone).fill('240');
  await phone.goto('about:blank');
  await expect.poll(() => secondsOf(member)).toEqual([240]);
  await desk.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expect(slider(desk)).toHaveValue('240');
  await expect(desk.getByRole('main').getByText('6 min left')).toBeVisible();
});

test("a guest's listening joins their account, and leaves the device with them", async ({
  page,
  stranger,
  member,
}) => {
  const heard = await publish(member, { title: 'Half Heard' });
  const { program_id } = heard;
  const old = await publish(member, { title: 'Long Ago', program_id });
  await publish(member, { title: 'For Later', program_id, seconds: 2 });
  await page.goto('/login');
  await page.evaluate(
    (id) => (localStorage.positions = JSON.stringify({ [id]: { seconds: 33, at: 1 } })),
    old.id,
  );
  await page.goto(`/episodes/${heard.id}`);
  await startAndPause(page, 'Half Heard');
  await slider(page).fill('60');
  await choose(page, 'For Later', 'Add to queue');

  await page.goto('/login');
  await fillIn(page, {
    'E-mail address': `${member.user.user_id}@example.org`,
    Password: PASSWORD,
  });
  await press(page, 'Sign in');
  await expect.poll(() => secondsOf(member)).toEqual([60, 33]);
  expect((await listeningOf(member)).queue).toMatchObject([{ episode: { title: 'For Later' } }]);

  await actAs(stranger, member);
  await stranger.goto('/');
  await expect(continueRow(stranger).getByRole('link')).toHaveText(['Half Heard', 'Long Ago']);
  await expect(player(stranger)).toContainText('For Later');

  await page.getByLabel(/^Account/).click();
  await press(page, 'Sign out');
  await expect(player(page)).toHaveCount(0);
  await expect.poll(() => keptBy(page)).not.toMatch(new RegExp(`${heard.id}|${old.id}|For Later`));
});

test('a draft that is playing stops at logout, with its place saved and no name left behind', async ({
  page,
  member,
  site,
}) => {
  const draft = await publish(member, { title: 'Secret Pilot', status: 'draft' });
  await actAs(page, member);
  await page.goto(`/episodes/${draft.id}?t=30`);
  await press(page, /^Play/);
  await expectSound(page, 30);
  await expect
    .poll(() => page.evaluate(() => localStorage['member:positions']))
    .toContain(draft.id);
  await slider(page).fill('60');
  await page.getByLabel(/^Account/).click();
  await press(page, 'Sign out');
  await expect(player(page)).toHaveCount(0);
  await expect.poll(() => keptBy(page)).not.toContain('Secret Pilot');
  const [seconds] = await secondsOf(await site.logIn(`${member.user.user_id}@example.org`));
  expect(seconds).toBeGreaterThanOrEqual(60);
});

test('a guest continues from the home page, and nothing moves as the row fills', async ({
  page,
  member,
}) => {
  await page.goto(`/episodes/${(await publish(member, { title: 'Unfinished' })).id}?t=60`);
  await startAndPause(page, 'Unfinished');
  await expect(page.getByRole('main').getByText(/(1 min|\d+ sec) left/)).toBeVisible();

  const scripts = Promise.withResolvers();
  await page.route('**/_astro/*.js', (route) => scripts.promise.then(() => route.continue()));
  await page.goto('/', { waitUntil: 'commit' });
  await expect(page.getByRole('heading', { name: 'Programs', exact: true })).toBeVisible();
  const emptyBox = await continueRow(page).boundingBox();
  scripts.resolve(undefined);
  await continueRow(page).getByRole('button', { name: 'Play: Unfinished' }).click();
  await expectSound(page, 60);
  expect((await continueRow(page).boundingBox())?.height).toBe(emptyBox?.height);

  await choose(page, 'Unfinished', 'Mark as played');
  await expect(continueRow(page).getByRole('link')).toHaveCount(0);
  await expect(page.getByText('Played', { exact: true })).toBeVisible();
});

test("the queue goes on by itself at each program's speed, past what cannot play", async ({
  page,
  member,
}) => {
  const last = await publish(member, { title: 'Elsewhere', seconds: 60 });
  const first = await publish(member, { title: 'Opening', seconds: 20 });
  const { program_id } = first;
  const unreachable = await publish(member, { title: 'Unreachable', program_id, seconds: 2 });
  const deleted = await publish(member, { title: 'Deleted', program_id, seconds: 2 });
  await page.route(`**${unreachable.audio_path}*`, (route) => route.abort());
  await page.goto(`/episodes/${first.id}`);
  await startAndPause(page, 'Opening');
  await choose(page, 'Elsewhere', 'Add to queue');
  await choose(page, 'Deleted', 'Play next');
  await choose(page, 'Unreachable', 'Play next');
  bodyOf(await member.post('/api/episodes/delete', { id: deleted.id }));

  await page.getByLabel('Speed').first().selectOption('2');
  await slider(page).fill('19');
  await press(page, 'Play');
  await expect(page.locator('#audio')).toHaveAttribute('src', last.audio_path);
  await expectSound(page);
  expect(await audioState(page)).toMatchObject({ speed: 1 });
  await expect(page.getByText('Played', { exact: true })).toBeVisible();
  await expect.poll(() => page.evaluate(() => localStorage.queue)).not.toContain('Deleted');

  await press(page, 'More: Unreachable');
  await expect(page.getByRole('button', { name: 'Remove from queue' })).toBeVisible();
  await page.keyboard.press('Escape');
  await press(page, 'Play: Opening');
  expect(await audioState(page)).toMatchObject({ speed: 2 });
});

test('a second tab pauses the first', async ({ page, context, member }) => {
  const second = await context.newPage();
  for (const tab of [page, second]) {
    await tab.goto(`/episodes/${(await publish(member)).id}`);
    await press(tab, /^Play: /);
    await expectSound(tab);
  }
  await expect.poll(() => audioState(page)).toMatchObject({ paused: true });
  expect(await audioState(second)).toMatchObject({ paused: false });
});

test('the last likes and follows made offline arrive, also after a restart', async ({
  page,
  context,
  site,
  member,
}) => {
  const episode = await publish(member, { seconds: 2 });
  const counts = async () => [
    bodyOf(await member.get(`/api/episodes/${episode.id}`)).like_count,
    bodyOf(await member.get(`/api/programs/${episode.program_id}`)).follower_count,
  ];
  await actAs(page, await site.addMember());
  await page.goto(`/episodes/${episode.id}`);
  await expect(page.locator('astro-island[client=calm][ssr]')).toHaveCount(0);

  await context.setOffline(true);
  for (const name of ['Like', 'Follow', 'Following']) await press(page, name);
  await expect(page.getByRole('link', { name: '1 like' })).toBeVisible();
  await expect(page.locator('#snackbar')).toContainText('Saved here');
  await page.close();
  expect(await counts()).toEqual([0, 0]);

  await context.setOffline(false);
  const reopened = await context.newPage();
  await reopened.goto('/');
  await expect.poll(() => keptBy(reopened)).not.toContain('wishes');
  expect(await counts()).toEqual([1, 0]);
});
