import { bodyOf } from '../support/api-caller.ts';
import { createProgram } from '../support/api-content.ts';
import { ADMIN } from '../support/server.ts';
import { actAs, expect, publish, test } from './fixtures.ts';

const MARKUP = '</script><img src=x onerror=alert(1)> & "co"';

test('search engines and link previews get what they need, and markup stays text', async ({
  page,
  member,
  site,
}) => {
  const program = await createProgram(member, { title: MARKUP, description: MARKUP });
  const episode = await publish(member, {
    program_id: program.id,
    title: MARKUP,
    description: MARKUP,
    number: 3,
  });
  const structuredData = async () =>
    JSON.parse(await page.locator('[type="application/ld+json"]').innerHTML());

  await page.goto(`/episodes/${episode.id}?t=5&utm_source=mail`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
  await expect(page.locator('.prose')).toHaveText(MARKUP);
  await expect(page.locator('[rel=canonical]')).toHaveAttribute(
    'href',
    `${site.origin}/episodes/${episode.id}`,
  );
  await expect(page.locator('[property="og:title"]')).toHaveAttribute('content', MARKUP);
  const image = await page.request.get(
    await page.locator('[property="og:image"]').getAttribute('content'),
  );
  expect(image.headers()['content-type']).toBe('image/jpeg');
  expect(await structuredData()).toMatchObject({
    '@type': 'PodcastEpisode',
    name: MARKUP,
    duration: 'PT120S',
    episodeNumber: 3,
    associatedMedia: { contentUrl: episode.audio_url },
  });

  await page.goto(`/programs/${program.id}`);
  expect(await structuredData()).toMatchObject({
    '@type': 'PodcastSeries',
    name: MARKUP,
    webFeed: program.feed_url,
  });
  expect(await (await page.request.get('/robots.txt')).text()).toContain(
    `Sitemap: ${site.origin}/sitemap.xml`,
  );
  expect(await (await page.request.get('/sitemap.xml')).text()).toContain(
    `/episodes/${episode.id}</loc>`,
  );
});

test('long lists have real links to older and newer pages', async ({ page, member }) => {
  const program = await createProgram(member);
  for (let number = 1; number <= 22; number += 1)
    await publish(member, { seconds: 1, program_id: program.id, title: `Part ${number}` });
  const titles = page.getByRole('link', { name: /^Part/ });

  await page.goto(`/programs/${program.id}`);
  await expect(titles).toHaveCount(20);
  await page.getByRole('link', { name: 'Older' }).click();
  await expect(titles).toHaveText(['Part 2', 'Part 1']);
  await expect(page.locator('[rel=canonical]')).toHaveAttribute('href', page.url());
  await page.getByRole('link', { name: 'Newer' }).click();
  await expect(titles.first()).toHaveText('Part 22');
});

test("guests share a cached page that shows each change at once, and never get a member's", async ({
  member,
  site,
}) => {
  const episode = await publish(member, { title: 'Before', seconds: 1 });
  const get = (headers = {}) => fetch(`${site.origin}/episodes/${episode.id}`, { headers });

  const own = await get({ cookie: `auth-token=${member.token}` });
  expect(own.headers.get('cache-control')).toBe('private, no-store');
  expect(await own.text()).toContain(member.user.email);

  const first = await get();
  expect(await first.text()).not.toContain(member.user.email);
  expect(Object.fromEntries(first.headers)).toMatchObject({
    'cache-control': 'public, no-cache',
    'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
  });
  expect(first.headers.getSetCookie()).toEqual([]);
  const conditional = { 'if-none-match': first.headers.get('etag') };
  expect((await get(conditional)).status).toBe(304);

  bodyOf(await member.post('/api/episodes/update', { id: episode.id, title: 'After' }));
  expect(await (await get(conditional)).text()).toContain('After · Skywave');
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  bodyOf(
    await admin.post(`/api/admin/programs/${episode.program_id}/status`, { status: 'suspended' }),
  );
  expect((await get()).status).toBe(404);
});

test("a program's long description is folded", async ({ page, member }) => {
  const description = `${'Tides and weather. '.repeat(30)}The end.`;
  await page.goto(`/programs/${(await createProgram(member, { description })).id}`);
  await expect(page.getByText('The end.')).toBeHidden();
  await page.getByText('Read on').click();
  await expect(page.getByText('Tides and weather.').filter({ visible: true })).toHaveText(
    description,
  );
});

test('the team of a suspended program sees why', async ({ page, member, site }) => {
  const { id } = await createProgram(member);
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  bodyOf(
    await admin.post(`/api/admin/programs/${id}/status`, {
      status: 'suspended',
      reason: 'Unlicensed music',
    }),
  );
  await actAs(page, member);
  await page.goto(`/programs/${id}/manage`);
  await expect(page.getByText('Reason: Unlicensed music')).toBeVisible();
});

test('an address that leads nowhere gets the not-found page', async ({ page }) => {
  for (const path of [
    '/no-such-page',
    '/episodes/nothing',
    '/programs/..%2Fuser',
    '/users/nobody',
  ]) {
    expect((await page.goto(path))?.status()).toBe(404);
    await expect(page.getByRole('heading', { name: 'Page Not Found' })).toBeVisible();
  }
});

test('pages, forms and playback work under an address that the site was not told of', async ({
  page,
  member,
  link,
}) => {
  const episode = await publish(member);
  const elsewhere: string[] = [];
  page.on(
    'request',
    (request) => void (request.url().startsWith(link.origin) || elsewhere.push(request.url())),
  );
  await page.goto(`${link.origin}/episodes/${episode.id}`);
  await page.getByRole('button', { name: /^Play/ }).first().click();
  await expect(page.getByRole('region', { name: 'Player' })).toBeVisible();
  await page.getByRole('banner').getByRole('link', { name: 'Sign in' }).click();
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(
    page
      .getByText('Please enter a valid email')
      .or(page.getByText('This field is required'))
      .first(),
  ).toBeVisible();
  expect(elsewhere).toEqual([]);
});
