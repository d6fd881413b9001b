import { expect, inject, onTestFinished, test } from 'vitest';
import {
  bodyOf,
  captureLog,
  createEpisode,
  createProgram,
  openSite,
  picture,
  scratchFolder,
  titlesOf,
} from '../../tests/support/api.ts';
import { createPostgresDatabase } from '../../tests/support/database.ts';
import { parseConfig } from '../platform/config.ts';
import { openDatabase } from '../platform/database/index.ts';
import { migrate, MIGRATIONS } from '../platform/database/migrate.ts';
import { newId } from '../platform/ids.ts';
import { renderMarkdown } from '../platform/markdown.ts';

async function openSearch() {
  const site = await openSite();
  const ada = await site.member('ada');
  const ask = (q, more = {}, caller = site.guest) =>
    caller.get(`/api/search?${new URLSearchParams({ q, ...more })}`);
  const find = async (...asked) => titlesOf(await ask(...asked));

  /** Each is a title, or a title and a body. Later ones are newer. */
  async function addPosts(posts, author = ada) {
    const rows = posts.map((post, order) => {
      const [title, body = ''] = [post].flat();
      const { html: body_html, summary } = renderMarkdown(body);
      const times = { created_at: 1e12 + order * 40_000, updated_at: 1e12 };
      return { id: newId(), author_id: author.id, title, body, body_html, summary, ...times };
    });
    await site.db.insertInto('posts').values(rows).execute();
  }
  return { site, ada, ask, find, addPosts };
}

const marked = (segments) =>
  segments.map(({ text, is_match }) => (is_match ? `[${text}]` : text)).join('');

// A query, and the one title that it finds, with the match in brackets.
const SPELLINGS = [
  ['CAFE', '[Café] society'],
  ['cafe\u0301 soc', '[Café] [soc]iety'],
  ['crème', '[Cre\u0300me] fraîche'],
  ['strasse', 'Die [Straße]'],
  ['STRAẞE', 'Die [Straße]'],
  ['soren lodz', '[Søren] in [Łódź]'],
  ['istanbul isik', '[İstanbul] [ışık]'],
  ['οδοσ', '[ΟΔΌΣ]'],
  ['елка', '[Ёлка]'],
  ['мой', '[Мой]'],
  ['мои', '[Мои]'],
  ['radio 24', '[ＲＡＤＩＯ] [２４]'],
  ['ガイド', '[ｶﾞｲﾄﾞ]ブック'],
  ['がいど', '[ｶﾞｲﾄﾞ]ブック'],
  ['カイト', '[カイト]'],
  ['東京', '今日は[東京]の音を聴く'],
  ['音', '今日は東京の[音]を聴く'],
  ['東京の音を', '今日は[東京の音を]聴く'],
  ['京都', '[京都]と東の空'],
  ['播客', '我喜欢听[播客]节目'],
  ['iphone 録', '新しい[iPhone]で[録]る'],
  ['서울', '[서울]에서 만나요'],
  ['서울'.normalize('NFD'), '[서울]에서 만나요'],
  ['ข้าว', 'กิน[ข้าว]เย็น'],
  ['ข่าว', 'ฟัง[ข่าว]เช้า'],
  ['कल', '[कल]'],
  ['काल', '[काल]'],
  ['שלום', '[שָׁלוֹם]'],
  ["don't", '[Don’t] panic'],
  ['dont', '[Don’t] panic'],
  ['ete', "L'[été]"],
  ['lofi', '[Lo-fi] beats'],
  ['lo-fi', '[Lo]-[fi] beats'],
  ['🎸', 'Riffs[🎸]🥁'],
  ['👍', 'Yes [👍🏽]'],
  ['🇯🇵', 'Trip [🇯🇵]'],
  ['"this" OR (that*) -NOT', '[This] [or] [that], [not] both'],
  ['<b>bold', '<[b]>[Bold]</[b]> & co'],
];

test('spelling, script and punctuation hide nothing, and the match is marked', async () => {
  const { ask, addPosts } = await openSearch();
  await addPosts([...new Set(SPELLINGS.map(([, title]) => title.replace(/[[\]]/g, '')))]);

  for (const [query, title] of SPELLINGS) {
    const { data } = bodyOf(await ask(query));
    expect([query, ...data.map((hit) => marked(hit.title_segments))]).toEqual([query, title]);
  }
});

test('a query without words finds nothing, and a bad one is explained', async () => {
  const { ask, find, addPosts } = await openSearch();
  await addPosts(['What?! "Yes" & no: 100%']);

  for (const query of ['"', "'", '*', '%', '?!', '\\', ':* & |', '\x01', '\u0301', '。']) {
    expect(await find(query)).toEqual([]);
  }
  expect(await find('yes maybe')).toEqual([]);
  expect((await ask('')).status).toBe(422);
  expect((await ask('a'.repeat(201))).status).toBe(422);
  expect((await ask('yes', { type: 'comment' })).status).toBe(422);
  expect((await ask('yes', { cursor: 'next' })).status).toBe(422);
  expect(await find('yes', { cursor: 'before_0_9999999999999999' })).toEqual([]);
});

test('the exact title leads, then titles, then texts; whole words before beginnings', async () => {
  const { ada, find, addPosts } = await openSearch();
  await addPosts([
    'Jazz!',
    'Older jazz',
    'Newer jazz',
    'Jazzy',
    ['Whole in text', 'Some jazz'],
    ['Begun in text', 'Some jazzmen'],
    'Blues',
  ]);
  const program = await createProgram(ada, { title: 'Jazz hour' });
  await createEpisode(ada, { program_id: program.id, title: 'Jazz pilot' });

  expect(await find('jazz')).toEqual([
    'Jazz!',
    'Jazz hour',
    'Jazz pilot',
    'Newer jazz',
    'Older jazz',
    'Jazzy',
    'Whole in text',
    'Begun in text',
  ]);
  expect(await find('jazz', { type: 'program' })).toEqual(['Jazz hour']);
  expect(await find('jazz', { type: 'episode' })).toEqual(['Jazz pilot']);
  expect(await find('jazz', { type: 'user' })).toEqual([]);
});

test('a result holds its card, and an excerpt of plain text around the match', async () => {
  const { site, ada, ask } = await openSearch();
  const filler = 'Some more words. '.repeat(80);
  const description = `${filler}\n\nA **light**house & [a <pier>](https://example.org/hidden). ${filler}`;
  const episode = await createEpisode(ada, { description });
  await site.member('night_owl-fm');

  const [hit] = bodyOf(await ask('lighthouse', {}, ada)).data;
  expect(hit).toMatchObject({ type: 'episode', path: `/episodes/${episode.id}`, episode });
  expect(marked(hit.excerpt_segments)).toMatch(
    /^…words\. Some more words\. A \[lighthouse\] & a <pier>\. Some .{100,170}…$/,
  );
  expect(bodyOf(await ask('hidden')).data).toEqual([]);

  for (const query of ['@night_owl-fm', 'owl', 'nightowl']) {
    const { data } = bodyOf(await ask(query));
    expect(data).toMatchObject([{ type: 'user', path: '/users/night_owl-fm' }]);
    expect(JSON.stringify(data)).not.toContain('@example.org');
  }
});

test("a post's card names only the sizes that its picture has", async () => {
  const site = await openSite();
  const ada = await site.member('ada');
  const narrow = await picture(300).png().toBuffer();
  bodyOf(await ada.post('/api/posts', { title: 'Fog', body: 'Thick', picture: narrow }));

  const [{ post }] = bodyOf(await site.guest.get('/api/search?q=fog')).data;

  expect(post.picture.map(({ width }) => width)).toEqual([240, 300]);
  for (const { path } of post.picture) expect((await site.guest.get(path)).status).toBe(200);
});

test('only what is public is found, even by its owner', async () => {
  const { site, ada, find, addPosts } = await openSearch();
  await site.member('comet-fan', { verified: false });
  const { id: program_id } = await createProgram(ada, { title: 'Comet show' });
  await createEpisode(ada, { program_id, title: 'Comet out' });
  await createEpisode(ada, { program_id, title: 'Comet draft', status: 'draft' });
  const later = { status: 'scheduled', published_at: '2099-01-01T00:00:00Z' };
  await createEpisode(ada, { program_id, title: 'Comet later', ...later });
  await addPosts(['Comet post']);
  const setStatus = (status) => site.db.updateTable('programs').set({ status }).execute();

  expect(await find('comet', {}, ada)).toEqual(['Comet show', 'Comet out', 'Comet post']);
  for (const status of ['pending', 'suspended']) {
    await setStatus(status);
    expect(await find('comet', { limit: 1 }, ada)).toEqual(['Comet post']);
  }
  await setStatus('active');
  await site.db.updateTable('users').set({ suspended: 1 }).execute();
  expect(await find('comet')).toEqual([]);
  expect(await find('ada')).toEqual([]);
});

test('pages are full, run through the ranks both ways, and shift for nothing new', async () => {
  const { site, ask, addPosts } = await openSearch();
  const hidden = await site.member('bob');
  await addPosts(['Tide', 'Tide 1', 'Tide 2', 'Tides', ['Sea', 'tide']]);
  await addPosts(['Tide', 'Tide 3', 'Tide 4'], hidden);
  await site.db.updateTable('users').set({ suspended: 1 }).where('id', '=', hidden.id).execute();
  const turn = (cursor) => ask('tide', { limit: 2, cursor });

  const first = await ask('tide', { limit: 2 });
  await addPosts(['TIDE']);
  const second = await turn(first.body.next_cursor);
  const third = await turn(second.body.next_cursor);
  expect([first, second, third].map(titlesOf)).toEqual([
    ['Tide', 'Tide 2'],
    ['Tide 1', 'Tides'],
    ['Sea'],
  ]);
  expect([first.body.previous_cursor, third.body.next_cursor]).toEqual([null, null]);
  expect((await turn(third.body.previous_cursor)).body).toEqual(second.body);
  expect(titlesOf(await turn(second.body.previous_cursor))).toEqual(['Tide', 'Tide 2']);
});

test('edits and deletions show at once, and a like costs the index nothing', async () => {
  const { site, ada, find } = await openSearch();
  const episode = await createEpisode(ada, { title: 'Otters' });
  expect(await Promise.all([find('otters'), find('otters')])).toEqual([['Otters'], ['Otters']]);

  await site.db.updateTable('episodes').set({ like_count: 1, title: 'Otters' }).execute();
  expect(await site.db.selectFrom('search_changes').selectAll().execute()).toEqual([]);

  await site.db.updateTable('episodes').set({ title: 'Beavers' }).execute();
  expect([await find('otters'), await find('beavers')]).toEqual([[], ['Beavers']]);

  await site.db.deleteFrom('programs').where('id', '=', episode.program_id).execute();
  expect(await find('beavers')).toEqual([]);
  expect(await site.db.selectFrom('search_entries').select('type').execute()).toEqual([
    { type: 'user' },
  ]);
  expect(await site.db.selectFrom('search_index').select('rowid').execute()).toHaveLength(1);
});

test('a flood of changes is left to the job', async () => {
  const { site, find, addPosts } = await openSearch();
  await addPosts(Array.from({ length: 120 }, (_, number) => `Flood ${number}`));
  expect(await find('flood 119')).toEqual([]);

  await site.worker.drain();
  expect(await find('flood 119')).toEqual(['Flood 119']);
});

test('the longest words and texts fit the index', async () => {
  const { find, addPosts } = await openSearch();
  const han = Array.from({ length: 20_000 }, (_, at) => String.fromCodePoint(0x4e00 + at)).join('');
  await addPosts([
    ['Word', 'z'.repeat(9000)],
    ['Han', han.repeat(2)],
  ]);

  expect(await find('z'.repeat(200))).toEqual(['Word']);
  expect(await find(han.slice(-200))).toEqual(['Han']);
});

test('what a site held before it had search is found', async () => {
  const settings = await emptySettings();
  const db = openDatabase(parseConfig(settings), captureLog().log);
  const earlier = Object.entries(MIGRATIONS).filter(([name]) => name < '0010');
  await migrate(db, Object.fromEntries(earlier));
  const member = { handle: 'old', name: 'Old hand', email: 'old@example.org', password_hash: '' };
  await db
    .insertInto('users')
    .values({ id: newId(), ...member, role: 'user', email_verified: 1, created_at: 0 })
    .execute();
  await db.destroy();

  const { guest } = await openSite(settings);
  expect(titlesOf(await guest.get('/api/search?q=hand'))).toEqual(['Old hand']);
});

async function emptySettings() {
  const settings = { DATA_DIR: await scratchFolder() };
  const server = inject('databaseUrl');
  if (!server) return settings;
  const { url, drop } = await createPostgresDatabase(server);
  onTestFinished(drop);
  return { ...settings, DATABASE_URL: url };
}
