import { expect, test } from 'vitest';
import { bodyOf, createEpisode, openSite } from '../../tests/support/api.ts';
import { sweepMedia } from './sweep.ts';

test('a store that will not list unfinished uploads holds up no other part of the sweep', async () => {
  const { db, platform, member } = await openSite();
  const ada = await member();
  const { id } = await createEpisode(ada);
  bodyOf(await ada.post('/api/episodes/delete', { id }));
  const assets = db.selectFrom('audio_assets').select('id');
  expect(await assets.execute()).toHaveLength(1);
  const removeUnfinished = () => Promise.reject(new Error('AccessDenied'));
  const storage = { ...platform.storage, removeUnfinished };

  await expect(sweepMedia.run({ ...platform, storage })).rejects.toThrow('AccessDenied');
  expect(await assets.execute()).toEqual([]);
});
