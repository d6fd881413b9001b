import { expect, test } from 'vitest';
import { createEpisode, createProgram, openSite } from '../../tests/support/api.ts';

test('the content version moves with each change that guests see, and only then', async () => {
  const site = await openSite();
  const root = await site.admin();
  const version = async () => (await site.guest.get('/api/site')).body.content_version;
  async function moves(action) {
    const before = await version();
    await action();
    return (await version()) !== before;
  }
  const { id, program_id } = await createEpisode(root);

  expect(await moves(() => site.member('ada'))).toBe(true);
  expect(await moves(() => createProgram(root))).toBe(true);
  for (const [path, body] of [
    ['admin/users/ada', { suspended: true }],
    ['episodes/update', { id, title: 'New' }],
    ['episodes/delete', { id }],
    ['programs/update', { id: program_id, title: 'New' }],
    [`admin/programs/${program_id}/status`, { status: 'pending' }],
    ['programs/delete', { id: program_id }],
  ]) {
    expect(await moves(() => root.post(`/api/${path}`, body)), path).toBe(true);
  }
  expect(await moves(() => root.post('/api/episodes/delete', { id }))).toBe(false);
  expect(await moves(() => root.post('/api/logout'))).toBe(false);
  expect(await moves(() => site.worker.drain())).toBe(false);
});
