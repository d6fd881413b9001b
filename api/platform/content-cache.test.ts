import { expect, test } from 'vitest';
import { createEpisode, openSite } from '../../tests/support/api.ts';

test('audio, covers and feeds that were just served are gone on the request after a suspension', async () => {
  const site = await openSite();
  const [ada, admin] = [await site.member('ada'), await site.admin()];
  const { audio_path, cover, program_id } = await createEpisode(ada);
  const paths = [audio_path, cover.sizes[0].path, `/programs/${program_id}/feed.xml`];
  const statuses = (who) => Promise.all(paths.map(async (path) => (await who.get(path)).status));

  for (const [path, off, on] of [
    [`/api/admin/programs/${program_id}/status`, { status: 'suspended' }, { status: 'active' }],
    ['/api/admin/users/ada', { suspended: true }, { suspended: false }],
  ]) {
    expect(await statuses(site.guest)).toEqual([200, 200, 200]);
    await admin.post(path, off);
    // What an admin may still see must not be remembered for guests.
    expect(await statuses(admin)).toEqual([200, 200, 404]);
    expect(await statuses(site.guest)).toEqual([404, 404, 404]);
    await admin.post(path, on);
  }
});

test('findings are bounded, and the oldest makes room', async () => {
  const { content } = (await openSite()).platform;
  await content.find('first', async () => 'old');
  expect(await content.find('first', async () => 'new')).toBe('old');

  await Promise.all(
    Array.from({ length: 5000 }, (_, key) => content.find(`${key}`, async () => key)),
  );
  expect(await content.find('first', async () => 'new')).toBe('new');
});
