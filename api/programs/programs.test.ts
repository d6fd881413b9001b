import { expect, test } from 'vitest';
import {
  createEpisode,
  createProgram,
  formOf,
  openSite,
  picture,
  titlesOf,
} from '../../tests/support/api.ts';
import { podcastGuid } from './programs.ts';

test('a title is all that a creator needs for a program', async () => {
  const ada = await (await openSite()).member('ada');
  const { status, body } = await ada.post('/api/programs', { title: 'Night Shift' });

  expect(status).toBe(201);
  expect(body).toMatchObject({
    kind: 'hosted',
    title: 'Night Shift',
    description: '',
    genre: 'Society & Culture',
    language: 'en',
    explicit: false,
    status: 'active',
    cover: { generated: true },
    owner: { id: ada.id, user_id: 'ada', name: 'Ada' },
    feed_url: `https://radio.example.org/programs/${body.id}/feed.xml`,
    episode_count: 0,
    follower_count: 0,
  });
});

test('a form sets every field, and an edit changes only those it gives', async () => {
  const ada = await (await openSite()).member();
  const form = formOf({
    title: 'Maré',
    kind: 'radio',
    description: 'One\r\nTwo',
    genre: 'Music',
    language: 'pt-BR',
    explicit: 'on',
    cover: new File([], ''),
  });
  const { id } = (await ada.post('/api/programs', form)).body;

  expect((await ada.post('/api/programs/update', { id, title: 'Maré Alta' })).body).toMatchObject({
    title: 'Maré Alta',
    kind: 'radio',
    description: 'One\nTwo',
    genre: 'Music',
    language: 'pt-br',
    explicit: true,
  });
  const cleared = await ada.post(
    '/api/programs/update',
    formOf({ id, description: '', explicit: false }),
  );
  expect(cleared.body).toMatchObject({ title: 'Maré Alta', description: '', explicit: false });
});

test("programs are listed newest first: the site's, a member's and my own", async () => {
  const site = await openSite();
  const [ada, grace] = [await site.member('ada'), await site.member('grace')];
  await createProgram(ada, { title: 'First' });
  await createProgram(grace, { title: 'Second' });

  expect(titlesOf(await site.guest.get('/api/programs'))).toEqual(['Second', 'First']);
  expect(titlesOf(await ada.get('/api/user/programs'))).toEqual(['First']);
  expect(titlesOf(await ada.get('/api/user/programs?user_id=grace'))).toEqual(['Second']);
  expect((await site.guest.get('/api/user/programs')).status).toBe(401);
});

test('deleting a program removes its episodes and files, and no others', async () => {
  const site = await openSite();
  const ada = await site.member();
  await createEpisode(ada, { title: 'Kept' });
  const kept = await site.files();
  const { program_id } = await createEpisode(ada, { cover: await picture(8).png().toBuffer() });

  expect((await ada.post('/api/programs/delete', { id: program_id })).status).toBe(204);
  expect((await ada.get(`/programs/${program_id}/feed.xml`)).status).toBe(404);
  expect(titlesOf(await ada.get('/api/episodes'))).toEqual(['Kept']);
  await site.worker.drain();
  expect(await site.files()).toEqual(kept);
});

test.each([
  ['https://podnews.net/rss', '9b024349-ccf0-5f69-a609-6b82873eab3c'],
  ['https://podnews.net/rss/', '9b024349-ccf0-5f69-a609-6b82873eab3c'],
  ['http://mp3s.nashownotes.com/pc20rss.xml', '917393e3-1b1e-5cef-ace4-edaa54e1f810'],
])('%s has the podcast:guid that the namespace publishes', (address, guid) => {
  expect(podcastGuid(address)).toBe(guid);
});
