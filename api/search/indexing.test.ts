import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { openSite, scratchFolder, titlesOf } from '../../tests/support/api.ts';
import { newId } from '../platform/ids.ts';

test("the job joins the pieces that each batch adds to SQLite's index", async () => {
  const site = await openSite({ DATA_DIR: await scratchFolder(), DISK_RESERVE_MB: '0' });
  const { id: author_id } = await site.member();
  const posts = Array.from({ length: 600 }, (_, order) => ({
    ...{ id: newId(), author_id, title: `Post p${order}x`, body: '', body_html: '', summary: '' },
    ...{ created_at: 1e12 + order * 40_000, updated_at: 1e12 },
  }));
  await site.db.insertInto('posts').values(posts).execute();
  await site.worker.drain();

  const pieces = await sql`select distinct segid from search_index_idx`.execute(site.db);
  expect(pieces.rows.length).toBeLessThan(8);
  expect(titlesOf(await site.guest.get('/api/search?q=p7x'))).toEqual(['Post p7x']);
});
