import { expect, test } from 'vitest';
import {
  createEpisode,
  createProgram,
  formOf,
  openSite,
  picture,
  setClock,
  titlesOf,
  upload,
} from '../../tests/support/api.ts';

test('a creator publishes an upload, and anyone finds it at once', async () => {
  setClock('2030-01-01T00:00:00Z');
  const site = await openSite();
  const ada = await site.member();
  const [program, audio] = [await createProgram(ada), await upload(ada)];
  const fields = { program_id: program.id, upload_id: audio.id, title: 'Pilot' };
  const { status, body } = await ada.post('/api/episodes', fields);

  expect(status).toBe(201);
  expect((await site.guest.get(`/api/episodes/${body.id}`)).body).toMatchObject({
    title: 'Pilot',
    program: { id: program.id, title: 'Night Shift' },
    status: 'published',
    published_at: '2030-01-01T00:00:00.000Z',
    duration_seconds: 2.011,
    audio_url: `https://radio.example.org/media/${body.id}/${audio.id}.mp3`,
    audio_state: 'ready',
    cover: program.cover,
    permissions: { edit: false },
    like_count: 0,
    comment_count: 0,
  });
  expect((await site.guest.get(`/api/programs/${program.id}`)).body.episode_count).toBe(1);
});

test('an edit changes what it gives, and a blank field clears a number', async () => {
  const ada = await (await openSite()).member();
  const before = await createEpisode(ada, { description: 'Notes', season: 2, number: 7 });
  const form = formOf({ id: before.id, title: 'Renamed', season: '', explicit: 'on' });

  expect((await ada.post('/api/episodes/update', form)).body).toEqual({
    ...before,
    title: 'Renamed',
    season: null,
    explicit: true,
    updated_at: expect.any(String),
  });
});

test('a refused form keeps the upload, and a double click makes one episode', async () => {
  const ada = await (await openSite()).member();
  const [program, audio] = [await createProgram(ada), await upload(ada)];
  const fields = { program_id: program.id, upload_id: audio.id, title: 'Pilot' };
  const submit = (extra) => ada.post('/api/episodes', { ...fields, ...extra });
  expect((await submit({ title: '' })).status).toBe(422);
  expect((await submit({ cover: Buffer.from('No picture') })).status).toBe(415);

  const answers = await Promise.all([submit(), submit()]);
  expect(answers.find(({ status }) => status !== 201).body.errors).toEqual({
    upload_id: ['This upload has expired or is already in an episode. Upload the file again.'],
  });
  expect(titlesOf(await ada.get('/api/episodes'))).toEqual(['Pilot']);
});

test("nobody publishes another member's upload", async () => {
  const site = await openSite();
  const [ada, root] = [await site.member(), await site.admin()];
  const { id: upload_id } = await upload(ada);
  const { id: program_id } = await createProgram(root);
  const { body } = await root.post('/api/episodes', { program_id, upload_id, title: 'Taken' });
  expect(Object.keys(body.errors)).toEqual(['upload_id']);
});

test('lists go by date, by program, by author and by what is near an episode', async () => {
  const site = await openSite();
  const [ada, grace] = [await site.member('ada'), await site.member('grace')];
  const dated = (title) => ({ title, published_at: `${title}-01-01T00:00:00Z` });
  const { id, program_id } = await createEpisode(ada, dated('2022'));
  await Promise.all([
    createEpisode(ada, { ...dated('1969'), program_id }),
    createEpisode(ada, { title: 'Draft', status: 'draft', program_id }),
    createEpisode(grace, dated('2021')),
  ]);
  const list = async (rest) => titlesOf(await ada.get(`/api/episodes${rest}`));

  expect(await list('')).toEqual(['2022', '2021', '1969']);
  expect(await list(`?program_id=${program_id}`)).toEqual(['2022', '1969', 'Draft']);
  expect(await list(`?program_id=${program_id}&status=draft`)).toEqual(['Draft']);
  expect(await list('?user_id=grace')).toEqual(['2021']);
  expect(await list(`/${id}/latest`)).toEqual(['1969']);
  expect(await list(`/${id}/latest/net`)).toEqual(['2021']);
  const { next_cursor } = (await ada.get(`/api/episodes?program_id=${program_id}&limit=2`)).body;
  expect(await list(`?program_id=${program_id}&cursor=${next_cursor}`)).toEqual(['Draft']);
});

test('deleting an episode frees its quota at once and removes its files', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { id: program_id } = await createProgram(ada);
  const before = await site.files();
  const episode = await createEpisode(ada, {
    program_id,
    cover: await picture(8).png().toBuffer(),
  });

  expect((await ada.post('/api/episodes/delete', { id: episode.id })).status).toBe(204);
  expect((await ada.get(episode.audio_path)).status).toBe(404);
  expect((await ada.get('/api/user/storage')).body.used_bytes).toBe(0);
  await site.worker.drain();
  expect(await site.files()).toEqual(before);
});
