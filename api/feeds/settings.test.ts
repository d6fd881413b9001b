import { expect, test } from 'vitest';
import { bodyOf, createEpisode, createProgram, openSite } from '../../tests/support/api.ts';
import { item, registerFeed, rss, startFeedHost } from '../../tests/support/feed-host.ts';

async function openShow(fields = {}) {
  const site = await openSite();
  const ada = await site.member('ada');
  const program = await createProgram(ada, fields);
  const path = `/api/programs/${program.id}/feed-settings`;
  const feed = async () => (await site.guest.get(program.feed_url)).text;
  return { site, ada, program, path, feed, save: (changes) => ada.post(path, changes) };
}

async function openMirror(feed) {
  const site = await openSite({ FETCH_HOSTS: '127.0.0.1' });
  const [admin, host] = [await site.admin(), await startFeedHost()];
  const { id } = await registerFeed(admin, host.serve('/feed.xml', rss(feed)));
  return {
    admin,
    id,
    path: `/api/programs/${id}/feed-settings`,
    feed: async () => (await site.guest.get(`/programs/${id}/feed.xml`)).text,
    async moveHere() {
      await site.db.updateTable('programs').set({ kind: 'hosted' }).execute();
      await admin.post('/api/programs/update', { id });
    },
  };
}

const category = (name, subcategory = null) => ({ name, subcategory });
const categoryTags = (feed) =>
  /<itunes:category.*(?=<itunes:explicit>.*<itunes:author)/.exec(feed)[0];

test('what the owner sets is in the feed, and their text stays text', async () => {
  const { save, feed } = await openShow();
  await feed();
  bodyOf(
    await save({
      author: 'Ada & <Co>',
      website: 'https://ada.example.org/?a=1&b=2',
      copyright: '© 2030 Ada',
      show_type: 'serial',
      locked: true,
      blocked: true,
      complete: true,
      txt: [{ purpose: 'verify', text: '007' }, { text: 'true' }],
      funding: [{ url: 'https://tips.example.org', label: 'Tip "us"' }],
      persons: [{ name: 'Kay', role: 'Guest', url: 'https://kay.example.org', group: '' }],
    }),
  );
  const text = await feed();

  for (const tag of [
    '<itunes:author>Ada &amp; &lt;Co&gt;</itunes:author>',
    '<link>https://ada.example.org/?a=1&amp;b=2</link>',
    '<copyright>© 2030 Ada</copyright>',
    '<itunes:type>serial</itunes:type>',
    '<itunes:block>Yes</itunes:block><itunes:complete>Yes</itunes:complete>',
    '<podcast:locked>yes</podcast:locked><podcast:block>yes</podcast:block>',
    '<podcast:txt purpose="verify">007</podcast:txt><podcast:txt>true</podcast:txt>',
    '<podcast:funding url="https://tips.example.org">Tip &quot;us&quot;</podcast:funding>',
    '<podcast:person role="guest" href="https://kay.example.org">Kay</podcast:person>',
  ]) {
    expect(text).toContain(tag);
  }
  expect(bodyOf(await save({ locked: false, author: '' }))).toMatchObject({
    locked: false,
    author: null,
    copyright: '© 2030 Ada',
    txt: [{ text: '007' }, { purpose: null }],
  });
});

test('the first category is the genre, whichever of the two is changed', async () => {
  const { ada, program, save, feed } = await openShow();
  await save({ categories: [category('Music'), category('arts', 'fashion and beauty')] });
  const arts =
    '<itunes:category text="Arts"><itunes:category text="Fashion &amp; Beauty"/></itunes:category>';

  expect((await ada.get(`/api/programs/${program.id}`)).body.genre).toBe('Music');
  expect(categoryTags(await feed())).toBe(`<itunes:category text="Music"/>${arts}`);
  await ada.post('/api/programs/update', { id: program.id, genre: 'News' });
  expect(categoryTags(await feed())).toBe(`<itunes:category text="News"/>${arts}`);
  await ada.post('/api/programs/update', { id: program.id, genre: 'Arts' });
  expect(categoryTags(await feed())).toBe(arts);
});

test("the owner's address is public only in the feed, and only when they say so", async () => {
  const { site, ada, program, save, feed } = await openShow();
  expect(await feed()).not.toContain('@example.org');
  await save({ publishes_email: true });
  expect(await feed()).toContain('<itunes:email>ada@example.org</itunes:email>');

  await save({ owner_email: 'show@example.org' });
  expect(await feed()).toContain('<podcast:locked owner="show@example.org">no<');
  expect(await feed()).not.toContain('ada@');
  for (const path of [`/api/programs/${program.id}`, '/api/programs', `/api/users/${ada.id}`]) {
    expect(JSON.stringify(bodyOf(await site.guest.get(path)))).not.toContain('@example.org');
  }
  await save({ publishes_email: false });
  expect(await feed()).not.toContain('@example.org');
});

test('a bad value is refused by name, and nothing of the request is saved', async () => {
  const { ada, path, save } = await openShow();
  const before = (await ada.get(path)).body;
  const four = ['Arts', 'News', 'Music', 'Comedy'].map((name) => category(name));
  const link = { url: 'https://tips.example.org', label: 'Tip' };

  for (const [changes, field, message] of [
    [{ categories: [] }, 'categories', 'Please choose at least one value'],
    [{ categories: four }, 'categories', 'Choose at most 3 categories.'],
    [
      { categories: [category('Arts', 'Golf')] },
      'categories',
      'Apple has no category "Arts › Golf".',
    ],
    [{ owner_email: 'ada' }, 'owner_email', 'Please enter a valid email'],
    [
      { funding: [{ ...link, url: 'ftp://a.b' }] },
      'funding.0.url',
      'Give an address that starts with https://',
    ],
    [{ funding: Array(21).fill(link) }, 'funding', 'A feed may have at most 20 funding links'],
    [{ persons: [{ role: 'host' }] }, 'persons.0.name', 'This field is required'],
  ]) {
    const { status, body } = await save({ locked: true, author: 'Else', ...changes });
    expect([status, body.errors]).toEqual([422, { [field]: [message] }]);
  }
  expect((await ada.get(path)).body).toEqual(before);
});

test('only the owner and admins see or change the settings', async () => {
  const { site, program, path } = await openShow();
  const host = await site.member('kay');
  const membership = { program_id: program.id, user_id: host.id, role: 'host' };
  await site.db.insertInto('program_members').values(membership).execute();
  const tryAll = async (caller) => [
    (await caller.get(path)).status,
    (await caller.post(path, { locked: true })).status,
    (await caller.get(`/api/programs/${program.id}/readiness`)).status,
  ];

  expect(await tryAll(site.guest)).toEqual([401, 401, 401]);
  expect(await tryAll(host)).toEqual([403, 403, 403]);
  expect(await tryAll(await site.admin())).toEqual([200, 200, 200]);
});

test("a mirror's feed keeps the outside audio, and names itself only once it has moved", async () => {
  const { admin, id, path, feed, moveHere } = await openMirror({
    tags: '<itunes:owner><itunes:email>kay@example.org</itunes:email></itunes:owner>',
    items: [
      item({
        tags: `<itunes:episodeType>trailer</itunes:episodeType>
          <podcast:person role="guest" img="https://audio.example.org/k.jpg">Kay</podcast:person>
          <podcast:transcript url="https://audio.example.org/p.vtt" type="text/vtt" language="en" rel="captions"/>`,
      }),
    ],
  });
  const text = await feed();

  expect(text).toContain('<enclosure url="https://audio.example.org/pilot.mp3" length="1000"');
  expect(text).toContain(
    '<itunes:episodeType>trailer</itunes:episodeType>' +
      '<podcast:person role="guest" img="https://audio.example.org/k.jpg">Kay</podcast:person>' +
      '<podcast:transcript url="https://audio.example.org/p.vtt" type="text/vtt" language="en" rel="captions"/>',
  );
  expect(text).not.toMatch(/new-feed-url|kay@/);
  expect((await admin.post(path, { publishes_email: true })).status).toBe(409);

  await moveHere();
  expect(await feed()).toContain(
    `<itunes:new-feed-url>https://radio.example.org/programs/${id}/feed.xml<`,
  );
});

test('imported categories can be saved again, though Apple has dropped one', async () => {
  const { admin, id, path, feed, moveHere } = await openMirror({
    tags: `<itunes:category text="Technology"><itunes:category text="Gadgets"/></itunes:category>
      <itunes:category text="Arts"/><itunes:category text="News"/><itunes:category text="Music"/>`,
  });
  await moveHere();
  const { categories } = (await admin.get(path)).body;

  expect(categories).toHaveLength(4);
  expect(bodyOf(await admin.post(path, { categories })).categories).toEqual(categories);
  expect(await feed()).not.toContain('Gadgets');
  const checks = (await admin.get(`/api/programs/${id}/readiness`)).body.data;
  expect(checks.find((check) => check.id === 'category').advice).toContain('Technology › Gadgets');
  expect(checks.find((check) => check.id === 'hosting').advice).toContain('concerns “Pilot”.');
});

test('a long feed has every episode once, in order', async () => {
  const titles = Array.from({ length: 250 }, (_, index) => `Part ${250 - index}`);
  const dateOf = (index) => new Date(Date.UTC(2020, 0, 300 - index)).toUTCString();
  const { feed } = await openMirror({
    items: titles.map((title, index) => item({ title, date: dateOf(index) })),
  });
  const [one, other] = await Promise.all([feed(), feed()]);

  expect(one.match(/(?<=<item><title>)[^<]+/g)).toEqual(titles);
  expect(other).toBe(one);
});

test('a show that began here does not say that it moved', async () => {
  const { ada, program, feed } = await openShow();
  await createEpisode(ada, { program_id: program.id });
  expect(await feed()).not.toContain('new-feed-url');
});
