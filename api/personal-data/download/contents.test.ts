import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  joinTeam,
  openSite,
  picture,
  scratchFolder,
} from '../../../tests/support/api.ts';
import { savePicture } from '../../media/index.ts';
import { newId } from '../../platform/ids.ts';
import { downloadEntries } from './contents.ts';

async function download(site, { id }) {
  const files = {};
  for await (const { path, content } of downloadEntries(site.platform, { id, role: 'user' })) {
    const written = await text(content);
    files[path] = path.endsWith('.json') ? JSON.parse(written) : written;
  }
  return files;
}

test("the download holds the member's own things, and no secret or stranger's address", async () => {
  const site = await openSite();
  const [ada, grace, eve] = await Promise.all(['ada', 'grace', 'eve'].map((h) => site.member(h)));
  const own = await createEpisode(ada, { title: 'Mine', status: 'draft' });
  const { id: episode_id, program_id } = await createEpisode(grace, { title: 'Hers' });
  const withdrawn = await createEpisode(grace, { title: 'Withdrawn' });
  await joinTeam(grace, program_id, ada);
  await createEpisode(ada, { program_id, title: 'Guest spot' });
  const then = '2020-01-02T03:04:05.000Z';
  for (const [who, path, fields] of [
    [ada, 'comments', { episode_id, body: 'Two\n"lines"', at_seconds: 1 }],
    [grace, 'comments', { episode_id, body: 'Not mine' }],
    [ada, 'like', { episode_id: withdrawn.id }],
    [ada, 'listening', { positions: [{ episode_id, position_seconds: 2, listened_at: then }] }],
    [ada, 'listening', { queue: [{ episode_id, rank: 1, changed_at: then }] }],
    [grace, 'episodes/update', { id: withdrawn.id, status: 'draft' }],
    [ada, 'relation', { target_type: 'user', target_id: grace.id }],
    [ada, 'relation', { target_type: 'program', target_id: program_id }],
    [ada, 'relation', { target_type: 'user', target_id: eve.id, relation_type: 'block' }],
    [ada, 'reports', { target_type: 'user', target_id: eve.id, reason: 'spam' }],
  ]) {
    bodyOf(await who.post(`/api/${path}`, fields));
  }

  expect(await download(site, ada)).toMatchObject({
    'README.txt': expect.stringContaining("in that program's\narchive"),
    'account.json': {
      user_id: 'ada',
      email: 'ada@example.org',
      notification_choices: { like: true },
    },
    'programs.json': [
      { archive_url: `https://radio.example.org/api/programs/${own.program_id}/archive.zip` },
      { role: 'host', archive_url: null },
    ],
    'episodes.json': [{ title: 'Mine', created_at: own.created_at }, { title: 'Guest spot' }],
    'posts.json': [],
    'comments.json': [{ body: 'Two\n"lines"', at_seconds: 1, episode: { title: 'Hers' } }],
    'likes.json': [{ episode: { id: withdrawn.id } }],
    'follows.json': [{ member: { user_id: 'grace' } }, { program: { title: 'Night Shift' } }],
    'blocks.json': [{ member: { user_id: 'eve' } }],
    'positions.json': [{ position_seconds: 2, is_played: false, listened_at: then }],
    'queue.json': [{ rank: 1, episode: { title: 'Hers' } }],
    'reports.json': [{ target_id: eve.id, reason: 'spam' }],
  });
  expect(JSON.stringify(await download(site, ada))).not.toMatch(
    /argon2|hash|token|(grace|eve)@|Withdrawn|Not mine/,
  );
});

test('a list longer than a batch is whole, and a post brings its picture', async () => {
  const site = await openSite();
  const ada = await site.member();
  const path = join(await scratchFolder(), 'picture.png');
  const { size } = await picture(300).toFile(path);
  const picture_id = await savePicture(site.platform, 'picture', { path, sizeBytes: size });
  const posts = Array.from({ length: 1000 }, (_, index) => ({
    ...{ id: newId(), author_id: ada.id, title: `Post ${index}`, created_at: 0, updated_at: 0 },
    ...{ body: '', body_html: '', summary: '', picture_id: index === 700 ? picture_id : null },
  }));
  await site.db.insertInto('posts').values(posts).execute();

  const files = await download(site, ada);
  expect(files['posts.json'].map(({ id }) => id)).toEqual(posts.map(({ id }) => id).sort());
  const shown = files['posts.json'].find(({ title }) => title === 'Post 700');
  expect(files[shown.picture]).toContain('WEBP');
});
