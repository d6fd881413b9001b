import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  openSite,
  passTime,
  PASSWORD,
  titlesOf,
} from '../../tests/support/api.ts';
import { keepLoopBusy } from '../../tests/support/busy-loop.ts';
import { MINUTE_MS } from '../platform/units.ts';
import { changeContent } from '../site/index.ts';
import { removeProgram } from './removal.ts';

/** Its episodes take more than one transaction to delete. */
async function openLargeProgram() {
  const site = await openSite();
  const [ada, bob] = [await site.member('ada'), await site.member('bob')];
  await createEpisode(bob, { title: 'Kept' });
  await site.worker.drain();
  const kept = await site.files();
  const { program_id: id } = await createEpisode(ada);
  for (let count = 0; count < 52; count += 1) await createEpisode(ada, { program_id: id });
  const rows = () => site.db.selectFrom('programs').select('id').where('id', '=', id).execute();
  return { site, ada, id, kept, rows };
}

test('a large program is deleted between requests, and its files follow', async () => {
  const { site, ada, id, kept, rows } = await openLargeProgram();

  const loop = keepLoopBusy();
  const deleting = ada.post('/api/programs/delete', { id });
  await loop.hasHeld(deleting);
  expect(await rows()).toEqual([{ id }]);

  loop.calmDown();
  expect((await deleting).status).toBe(204);
  expect(await rows()).toEqual([]);
  passTime(MINUTE_MS);
  await site.worker.drain();
  expect(titlesOf(await site.guest.get('/api/episodes'))).toEqual(['Kept']);
  expect(await site.files()).toEqual(kept);
});

test('a deletion that is cut short has hidden the program, and a job finishes it', async () => {
  const { site, ada, id, rows } = await openLargeProgram();

  expect(await changeContent(site.db, (trx) => removeProgram(trx, id))).toBe(false);
  expect((await ada.get(`/api/programs/${id}`)).status).toBe(404);
  const revival = { status: 'active' };
  const admin = await site.admin();
  expect((await admin.post(`/api/admin/programs/${id}/status`, revival)).status).toBe(404);
  expect(titlesOf(await site.guest.get('/api/episodes'))).toEqual(['Kept']);
  await site.worker.drain();
  expect(await rows()).toEqual([]);
});

test('a member who leaves takes a large program along', async () => {
  const { site, ada, id, kept, rows } = await openLargeProgram();

  bodyOf(await ada.post('/api/user/delete', { password: PASSWORD }));
  expect((await site.guest.get(`/programs/${id}/feed.xml`)).status).toBe(404);
  await site.worker.drain();
  expect(await rows()).toEqual([]);
  expect(await site.files()).toEqual(kept);
});

test('a moved feed redirects while its program is being deleted', async () => {
  const { site, id } = await openLargeProgram();
  const redirect = { program_id: id, feed_url: 'https://new.example.org/feed', created_at: 1 };
  await site.db.insertInto('feed_redirects').values(redirect).execute();

  await changeContent(site.db, (trx) => removeProgram(trx, id));
  expect((await site.guest.get(`/programs/${id}/feed.xml`)).status).toBe(301);
});
