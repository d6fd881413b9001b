import { expect, test } from 'vitest';
import { bodyOf, createEpisode, openSite, upload } from '../../../tests/support/api.ts';
import { mp3File } from '../../../tests/support/audio.ts';

const uint32 = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');

/** ID3v2.3, for bodies of under 128 bytes. */
function frame(id: string, ...parts: (Buffer | string)[]) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from(id), uint32(body.length), Buffer.alloc(2), body]);
}

const chapter = (startMs: number, ...frames: Buffer[]) =>
  frame('CHAP', `c${startMs}\0`, uint32(startMs), Buffer.alloc(12, 0xff), ...frames);

async function taggedMp3(...chapters: Buffer[]) {
  const frames = Buffer.concat(chapters);
  const size = Buffer.from([0, 0, frames.length >> 7, frames.length & 0x7f]);
  return Buffer.concat([Buffer.from('ID3\x03\0\0'), size, frames, await mp3File({ seconds: 2 })]);
}

async function openEpisode(fields = {}) {
  const site = await openSite();
  const ada = await site.member('ada');
  const episode = await createEpisode(ada, fields);
  const path = `/api/episodes/${episode.id}/chapters`;
  const save = (...chapters) => ada.post(path, { chapters });
  return { site, ada, episode, save, list: async () => bodyOf(await site.guest.get(path)).data };
}

test("an MP3's chapters become the episode's, with only web links", async () => {
  const audio = await taggedMp3(
    chapter(1500, frame('WXXX', '\0\0javascript:1')),
    chapter(0, frame('TIT2', '\0Opening'), frame('WXXX', '\0\0https://example.org/a')),
    chapter(9000, frame('TIT2', '\0Past the end')),
  );
  expect(await (await openEpisode({ audio })).list()).toEqual([
    { start_seconds: 0, title: 'Opening', url: 'https://example.org/a' },
    { start_seconds: 1.5, title: 'Chapter 2', url: null },
  ]);
});

test('saved chapters are sorted and join the feed, and an empty list removes them', async () => {
  const { site, episode, save, list } = await openEpisode();
  const feed = async () => (await site.guest.get(`/programs/${episode.program_id}/feed.xml`)).text;
  await feed();
  await save({ start_seconds: 1, title: 'Two', url: '' }, { start_seconds: 0, title: 'One' });
  expect((await list()).map(({ title }) => title)).toEqual(['One', 'Two']);
  expect(await feed()).toContain(`/api/episodes/${episode.id}/chapters.json`);
  await save();
  expect(await feed()).not.toContain('<podcast:chapters');
});

test('a fault is named by its row, and changes nothing', async () => {
  const { save, list } = await openEpisode();
  const first = { start_seconds: 0, title: 'One' };
  await save(first);
  const faultOf = async (second) =>
    JSON.parse((await save(first, { start_seconds: 1, title: 'Two', ...second })).text).errors;
  expect(await faultOf({ start_seconds: 0 })).toEqual({
    'chapters.1.start_seconds': ['Another chapter starts at this time'],
  });
  expect(await faultOf({ start_seconds: 60 })).toEqual({
    'chapters.1.start_seconds': ['The episode ends before this'],
  });
  expect(await faultOf({ url: 'javascript:1' })).toEqual({
    'chapters.1.url': ['Give an address that starts with https://'],
  });
  expect(await list()).toEqual([{ ...first, url: null }]);
});

test('a replacement brings its own chapters, and going back brings back the earlier ones', async () => {
  const { ada, episode, save, list } = await openEpisode();
  const path = `/api/episodes/${episode.id}/processing`;
  const titles = async () => (await list()).map(({ title }) => title);
  const replace = async (audio: Buffer) =>
    bodyOf(await ada.post(`${path}/replace`, { upload_id: (await upload(ada, audio)).id }));
  bodyOf(await save({ start_seconds: 0, title: 'By hand' }));

  const { replaced } = await replace(await taggedMp3(chapter(0, frame('TIT2', '\0New cut'))));
  expect(await titles()).toEqual(['New cut']);
  await replace(await mp3File({ seconds: 2 }));
  expect(await titles()).toEqual(['New cut']);
  bodyOf(await ada.post(`${path}/restore`, { original_id: replaced[0].id }));
  expect(await titles()).toEqual(['By hand']);
});
