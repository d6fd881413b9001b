import { bodyOf } from '../support/api-caller.ts';
import { createProgram } from '../support/api-content.ts';
import { hydrateAll, prose, weighPage } from '../support/page-weight.ts';
import { ADMIN } from '../support/server.ts';
import { actAs, expect, press, publish, test } from './fixtures.ts';

test("a guest's cold pages are within the budget when they are full @slow", async ({
  browser,
  member,
  site,
}) => {
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  const program = await createProgram(member, { description: prose(600) });
  const description = Array.from({ length: 40 }, () => `- ${prose(50)}`).join('\n');
  const titled = () => ({ title: `Budget ${prose(40)}` });
  let episode, post;
  for (let count = 0; count < 6; count += 1) {
    const fields = { seconds: 1, description: prose(400) };
    await publish(member, { ...fields, ...titled() });
    episode = await publish(member, { ...fields, ...titled(), program_id: program.id });
    const author = count === 0 ? admin : member;
    post = bodyOf(await author.post('/api/posts', { ...titled(), body: prose(10_000) }));
  }
  // A program's page lists twenty.
  for (let count = 6; count < 20; count += 1)
    episode = await publish(member, {
      seconds: 1,
      description: prose(400),
      ...titled(),
      program_id: program.id,
    });
  bodyOf(await member.post('/api/episodes/update', { id: episode.id, description }));
  const comment = async (author, parent_id?: string) => {
    const fields = { episode_id: episode.id, parent_id, body: prose(2000), at_seconds: 0 };
    return bodyOf(await author.post('/api/comments', fields));
  };
  for (let count = 0; count < 5; count += 1) {
    const { id } = await comment(admin);
    for (const author of [member, admin, member, admin]) await comment(author, id);
  }

  for (const [path, content, least] of [
    [`/episodes/${episode.id}`, '.comment', 20],
    ['/', 'main li', 14],
    [`/programs/${program.id}`, 'main li', 20],
    [`/users/${member.user.user_id}`, 'main li', 20],
    [`/posts/${post.id}`, '.prose', 1],
    ['/search?q=budget', 'main li', 18],
  ] as const) {
    const page = await browser.newPage();
    const { totalBytes, scriptBytes, types } = await weighPage(page, site.origin + path);
    expect.soft(await page.locator(content).count(), path).toBeGreaterThanOrEqual(least);
    expect.soft(totalBytes, path).toBeLessThanOrEqual(40_000);
    expect.soft(scriptBytes, path).toBeLessThanOrEqual(15_000);
    expect(types).toContain('script');
    expect(types).not.toContain('media');
    await page.close();
  }
});

test("a member's episode page is within the budget once it is hydrated", async ({
  page,
  member,
}) => {
  const episode = await publish(member, { seconds: 30, description: prose(1500) });
  for (let count = 0; count < 5; count += 1)
    bodyOf(await member.post('/api/comments', { episode_id: episode.id, body: prose(200) }));
  await actAs(page, member);

  const { totalBytes } = await weighPage(page, `/episodes/${episode.id}`, hydrateAll);
  expect(totalBytes).toBeLessThanOrEqual(130_000);
});

test("no table or chart code reaches a public page, even a member's", async ({ page, member }) => {
  const episode = await publish(member, { seconds: 30 });
  await actAs(page, member);
  const loaded: Promise<string>[] = [];
  page.on('response', (response) => {
    if (['document', 'script', 'stylesheet'].includes(response.request().resourceType()))
      loaded.push(response.text().catch(() => ''));
  });
  const marksLoaded = async () => {
    const code = (await Promise.all(loaded.splice(0))).join();
    return ['data-table', 'recharts'].filter((mark) => code.includes(mark));
  };

  for (const path of ['/', `/programs/${episode.program_id}`, `/episodes/${episode.id}`])
    await page.goto(path);
  await press(page, /^Play/);
  await expect(page.getByRole('region', { name: 'Player' })).toBeVisible();
  expect(await marksLoaded()).toEqual([]);

  // The marks are real: the dashboard's own pages carry them.
  await page.goto('/dashboard/episodes');
  await expect(page.getByRole('table')).toBeVisible();
  expect(await marksLoaded()).toEqual(['data-table']);
});
