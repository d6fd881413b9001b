import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { createProgram, openSite } from '../../../tests/support/api.ts';
import { byNumber, byText, tablePage, tableQuery } from './table.ts';

const TABLE = {
  id: 'programs.id',
  sorts: { title: byText('programs.title'), followers: byNumber('programs.follower_count') },
  searched: ['programs.title', 'programs.description'],
};

async function openTable() {
  const site = await openSite();
  const ada = await site.member();
  for (const title of ['delta', 'Alpha', 'charlie 100%', 'Bravo', 'Echo Émile'])
    await createProgram(ada, { title, description: title === 'Bravo' ? 'Night jazz' : '' });
  const rows = site.platform.db.selectFrom('programs').select(['id', 'title']);
  return (query) =>
    tablePage(
      site.db,
      { matching: rows, shown: rows },
      TABLE,
      tableQuery(['title', 'followers']).parse(query),
    );
}

const titlesOf = ({ data }) => data.map(({ title }) => title);

test('pages turn both ways in the chosen order, whatever the case', async () => {
  const read = await openTable();
  const query = { order: 'asc', limit: 2 };
  const first = await read(query);
  const second = await read({ ...query, cursor: first.next_cursor });
  const third = await read({ ...query, cursor: second.next_cursor });

  expect([first, second, third].map(titlesOf)).toEqual([
    ['Alpha', 'Bravo'],
    ['charlie 100%', 'delta'],
    ['Echo Émile'],
  ]);
  expect([first.previous_cursor, third.next_cursor, third.total]).toEqual([null, null, 5]);
  expect(await read({ ...query, cursor: second.previous_cursor })).toEqual(first);
});

test('rows with equal keys each come once', async () => {
  const read = await openTable();
  const first = await read({ sort: 'followers', limit: 3 });
  const second = await read({ sort: 'followers', limit: 3, cursor: first.next_cursor });

  expect([...titlesOf(first), ...titlesOf(second)].sort()).toEqual([
    'Alpha',
    'Bravo',
    'Echo Émile',
    'charlie 100%',
    'delta',
  ]);
});

test('every word must be in some column, and wildcards are plain text', async () => {
  const read = await openTable();

  expect(await read({ q: 'JAZZ bra' })).toMatchObject({ total: 1, data: [{ title: 'Bravo' }] });
  expect(titlesOf(await read({ q: 'ÉMILE' }))).toEqual(['Echo Émile']);
  expect(titlesOf(await read({ q: '%' }))).toEqual(['charlie 100%']);
  expect(titlesOf(await read({ q: '_' }))).toEqual([]);
});

test('a cursor from another sort, or none of ours, is refused', async () => {
  const read = await openTable();
  const { next_cursor } = await read({ limit: 1 });

  for (const cursor of [next_cursor, 'nonsense'])
    await expect(read({ sort: 'followers', cursor })).rejects.toMatchObject({ status: 422 });
});

test('a search that matches thousands counts them all, and finds the last', async () => {
  const { db } = await openSite();
  await sql`
    with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 5200)
    insert into admin_actions (id, kind, title, detail, created_at)
    select 'a' || n, 'job.retry', case when n > 5190 then 'Other' else 'Tide' end, '', n
    from numbers`.execute(db);
  const rows = db.selectFrom('admin_actions').select('id');
  const table = { id: 'id', sorts: { date: byNumber('created_at') }, searched: ['title'] };
  const query = tableQuery(['date']).parse({ q: 'tide', limit: 2 });

  expect(await tablePage(db, { matching: rows, shown: rows }, table, query)).toMatchObject({
    total: 5190,
    data: [{ id: 'a5190' }, { id: 'a5189' }],
  });
});
