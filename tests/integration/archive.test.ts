import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audioKey, storeEpisodeFile } from '../../api/media/index.ts';
import { createEpisode, createProgram, openSite, picture, scratchFolder } from '../support/api.ts';
import { mp3File, wavFile } from '../support/audio.ts';

async function unzip(bytes: Buffer) {
  const cwd = await scratchFolder();
  await writeFile(join(cwd, 'show.zip'), bytes);
  const env = { ...process.env, LC_ALL: 'C.UTF-8' };
  const run = (option: string) =>
    execFileSync('unzip', [option, 'show.zip'], { cwd, env, encoding: 'utf8' });
  run('-q');
  return {
    names: run('-Z1').trim().split('\n').sort(),
    listing: run('-Z'),
    read: (name: string) => readFile(join(cwd, name)),
  };
}

test('unzip gets the originals, art, feed, chapters and transcripts out of the archive', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { id: program_id, feed_url } = await createProgram(ada, { title: "Ada's 港" });
  const [mp3, wav] = [await mp3File({ seconds: 3 }), wavFile({ seconds: 1 })];
  const add = (fields) => createEpisode(ada, { program_id, ...fields });
  const twin = { title: 'A/B: 港?', audio: mp3, description: '**Notes**' };
  await add({ ...twin, published_at: '2024-03-05T09:00:00Z' });
  const cover = await picture(8).png().toBuffer();
  const { id, guid } = await add({ ...twin, published_at: '2024-03-05T10:00:00Z', cover });
  await add({ title: '../Take', audio: wav, status: 'draft' });
  await site.worker.drain();

  const chapter = { episode_id: id, start_seconds: 1, title: 'Tide' };
  await site.db.insertInto('episode_chapters').values(chapter).execute();
  const file = { episode_id: id, kind: 'transcript', content_type: 'text/vtt', created_at: 0 };
  const files = ['a', 'b'].map((name) => ({
    ...file,
    id: name,
    source_url: `https://old.example.org/${name}`,
  }));
  await site.db.insertInto('episode_files').values(files).execute();
  await storeEpisodeFile(site.platform, 'a', Buffer.from('WEBVTT\n'));

  const { headers, bytes } = await ada.get(`/api/programs/${program_id}/archive.zip`);
  const { names, listing, read } = await unzip(bytes);
  const folder = 'episodes/2024-03-05 A B 港';

  expect(headers['content-disposition']).toContain("filename*=UTF-8''Ada%27s%20%E6%B8%AF.zip");
  expect(names).toEqual([
    'cover.jpg',
    ...['A B 港.mp3', 'episode.json', 'notes.md'].map((name) => `${folder} (2)/${name}`),
    ...[
      'A B 港.mp3',
      'chapters.json',
      'cover.jpg',
      'episode.json',
      'notes.md',
      'transcript.vtt',
    ].map((name) => `${folder}/${name}`),
    'feed.xml',
    'missing.txt',
    ...['Take (original).wav', 'Take.mp3', 'episode.json'].map(
      (name) => `unpublished/Take/${name}`,
    ),
  ]);
  expect((await read(`${folder}/A B 港.mp3`)).equals(mp3)).toBe(true);
  expect((await read('unpublished/Take/Take (original).wav')).equals(wav)).toBe(true);
  expect(listing).toMatch(/ stor .*Take \(original\)\.wav/);
  const text = async (name) => String(await read(name));
  expect(await text('feed.xml')).toBe((await site.guest.get(feed_url)).text);
  expect(JSON.parse(await text(`${folder}/episode.json`)).guid).toBe(guid);
  expect(await text(`${folder}/chapters.json`)).toContain('{"startTime":1,"title":"Tide"}');
  expect(await text(`${folder}/transcript.vtt`)).toBe('WEBVTT\n');
  expect(await text('missing.txt')).toBe(
    `${folder}/transcript (2).vtt: never copied from https://old.example.org/b\n`,
  );
});

test('the owner of a suspended program gets an archive, which names a lost file', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { program_id } = await createEpisode(ada, { published_at: '2024-03-05T09:00:00Z' });
  await site.db.updateTable('programs').set({ status: 'suspended' }).execute();
  const asset = await site.db.selectFrom('audio_assets').select('id').executeTakeFirstOrThrow();
  await site.platform.storage.remove(audioKey(asset.id));
  const { read } = await unzip((await ada.get(`/api/programs/${program_id}/archive.zip`)).bytes);

  expect(String(await read('feed.xml'))).toContain('<title>Pilot</title>');
  expect(String(await read('missing.txt'))).toBe(
    'episodes/2024-03-05 Pilot/Pilot.mp3: no longer in storage\n',
  );
});

test("unzip gets a member's data and avatar out of their download", async () => {
  const ada = await (await openSite()).member();
  await createEpisode(ada, { title: '港' });
  await ada.post('/api/user/update', { avatar: await picture(300).png().toBuffer() });

  const narrow = { title: 'Small', body: 'Text', picture: await picture(300).png().toBuffer() };
  const { body: post } = await ada.post('/api/posts', narrow);

  const { names, read } = await unzip((await ada.get('/api/user/data.zip')).bytes);
  expect(names).toContain(`pictures/${post.id}.webp`);
  expect(names).toEqual(expect.arrayContaining(['README.txt', 'pictures/avatar.webp']));
  expect(JSON.parse(String(await read('episodes.json')))).toMatchObject([{ title: '港' }]);
});
