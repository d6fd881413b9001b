import sharp from 'sharp';
import { expect, test } from 'vitest';
import { bodyOf, createProgram, openSite, passTime, picture } from '../../tests/support/api.ts';
import { MINUTE_MS } from '../platform/units.ts';

const PATH = '/api/user/update';

test('only what is sent changes, and a refusal changes nothing', async () => {
  const site = await openSite();
  const [ada] = [await site.member('ada'), await site.member('grace')];
  bodyOf(await ada.post(PATH, { user_id: 'ADA', bio: ' <b>Hi</b>\r\nthere ' }));
  bodyOf(await ada.post(PATH, {}));

  for (const [fields, errors] of [
    [{ user_id: 'Grace' }, { user_id: ['This handle is already taken'] }],
    [{ user_id: 'edit' }, { user_id: ['This handle is reserved'] }],
    [{ bio: 'x'.repeat(501) }, { bio: [expect.stringContaining('500')] }],
    [{ avatar: Buffer.from('no picture') }, { avatar: [expect.any(String)] }],
  ]) {
    expect((await ada.post(PATH, { name: 'Lost', ...fields })).body.errors).toEqual(errors);
  }

  bodyOf(await ada.post(PATH, { user_id: 'lovelace', role: 'admin', email: 'x@example.org' }));
  expect(bodyOf(await ada.get('/api/user'))).toMatchObject({
    ...{ user_id: 'lovelace', name: 'Ada', bio: '<b>Hi</b>\nthere' },
    ...{ role: 'user', email: 'ada@example.org' },
  });
  expect((await site.guest.get('/api/users/ada')).status).toBe(404);
});

test('an avatar is cut square, and its files go when it is replaced or removed', async () => {
  const site = await openSite();
  const ada = await site.member();
  const avatar = await picture(400, 300).png().toBuffer();
  const filesAfter = async (fields) => {
    bodyOf(await ada.post(PATH, fields));
    await site.worker.drain();
    return site.files();
  };

  const first = await filesAfter({ avatar });
  const { path } = bodyOf(await site.guest.get('/api/users/ada')).avatar[1];
  const { bytes } = await site.guest.get(path);
  expect(await sharp(bytes).metadata()).toMatchObject({ width: 256, height: 256 });
  expect(await filesAfter({ name: 'Ada L.', remove_avatar: false })).toEqual(first);
  const second = await filesAfter({ avatar });
  expect([second.length, second.includes(first[0])]).toEqual([2, false]);
  expect(await filesAfter({ remove_avatar: true })).toEqual([]);
});

test('a new name reaches apps that ask whether the feed has changed', async () => {
  const site = await openSite();
  const ada = await site.member();
  const feed = `/programs/${(await createProgram(ada)).id}/feed.xml`;
  passTime(MINUTE_MS);
  const since = (await site.guest.get(feed)).headers['last-modified'];
  passTime(MINUTE_MS);
  bodyOf(await ada.post(PATH, { name: 'Countess' }));
  expect((await site.guest.get(feed, { 'if-modified-since': since })).text).toContain('Countess');
});
