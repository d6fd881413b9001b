import { expect, test } from 'vitest';
import { bodyOf, openSite, setClock } from '../../tests/support/api.ts';

test('an admin replaces a text and goes back to the default, and both are audited', async () => {
  setClock('2030-01-01T00:00:00Z');
  const site = await openSite();
  const admin = await site.admin();
  const read = async (name) => bodyOf(await site.guest.get(`/api/site/texts/${name}`)).text;
  const markdown = '# Us\r\n\r\n<b>Hi</b> [x](javascript:alert(1))\r\n\r\n### More';
  for (let count = 0; count < 2; count += 1)
    bodyOf(await admin.post('/api/admin/texts/about', { markdown }));

  expect(await read('about')).toEqual({
    markdown: '# Us\n\n<b>Hi</b> [x](javascript:alert(1))\n\n### More',
    html: '<h2>Us</h2>\n<p>&lt;b&gt;Hi&lt;/b&gt; [x](javascript:alert(1))</p>\n<h3>More</h3>',
    updated_at: '2030-01-01T00:00:00.000Z',
  });
  expect(await read('agreement')).toBeNull();
  bodyOf(await admin.delete('/api/admin/texts/about'));
  expect(await read('about')).toBeNull();
  expect(
    await site.db.selectFrom('admin_actions').select('detail').orderBy('detail').execute(),
  ).toEqual([{ detail: 'Edited the about text' }, { detail: 'Restored the default about text' }]);
});

test('an empty, overlong or unknown text is refused', async () => {
  const admin = await (await openSite()).admin();
  const send = (name, markdown) => admin.post(`/api/admin/texts/${name}`, { markdown });
  expect((await send('about', ' \n')).status).toBe(422);
  expect((await send('about', 'a'.repeat(20_001))).text).toMatch(/20,?000/);
  expect((await send('how_to_stream', 'Mine')).status).toBe(404);
});
