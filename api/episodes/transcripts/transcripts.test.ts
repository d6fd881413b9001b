import { expect, test, vi } from 'vitest';
import { bodyOf, passTime } from '../../../tests/support/api.ts';
import { episodesOf, item } from '../../../tests/support/feed-host.ts';
import { openPodcastSite } from '../../../tests/support/podcasts.ts';
import { Problem } from '../../platform/http/problem.ts';
import { DAY_MS } from '../../platform/units.ts';

const vtt = (text: string) => `WEBVTT\n\n00:05.000 --> 00:06.000\n${text}\n`;

/** Lists an English show whose one episode has these files, each as [type, content, language]. */
async function listWith(...files: string[][]) {
  const { site, host, admin, list } = await openPodcastSite();
  const tags = files.map(
    ([type, content, language = 'en'], index) =>
      `<podcast:transcript url="${host.serve(`/${index}`, content)}" type="${type}" language="${language}"/>`,
  );
  const { program_id } = await list({
    tags: '<language>en-GB</language>',
    items: [item({ tags: tags.join('') })],
  });
  const [episode] = await episodesOf(site.guest, program_id);
  const ask = () => site.guest.get(`/api/episodes/${episode.id}/transcript`);
  async function copied() {
    await site.worker.drain();
    return bodyOf(await ask());
  }
  return { site, host, admin, episode, ask, copied };
}

test('a transcript is linked at its host until it is copied, and then read', async () => {
  const { site, host, ask, copied } = await listWith(['text/vtt', vtt('<v Ana>Ahoy.')]);
  expect(bodyOf(await ask())).toMatchObject({
    state: 'waiting',
    cues: [],
    files: [{ url: `${host.origin}/0`, format: 'vtt', is_copied: false }],
  });
  const { state, cues, files } = await copied();
  expect([state, cues]).toEqual(['ready', [{ start_seconds: 5, speaker: 'Ana', text: 'Ahoy.' }]]);
  expect((await site.guest.get(new URL(files[0].url).pathname)).text).toBe(vtt('<v Ana>Ahoy.'));
});

test('an outage of the store uses up none of the tries at copying', async () => {
  const { site, copied } = await listWith(['text/vtt', vtt('Ahoy.')]);
  const away = new Problem(503, 'The store is away.');
  const put = vi.spyOn(site.platform.storage, 'put').mockImplementation(async (_key, content) => {
    await content.toArray();
    throw away;
  });
  for (let week = 0; week < 6; week += 1) {
    expect((await copied()).state).toBe('waiting');
    passTime(7 * DAY_MS);
  }
  put.mockRestore();
  expect((await copied()).state).toBe('ready');
});

test("the best readable file in the show's language is chosen", async () => {
  const { copied } = await listWith(
    ['text/vtt', vtt('Hallo'), 'de'],
    ['text/plain', 'Untimed'],
    ['application/json', '{"segments": ['],
    ['application/x-subrip', '1\n00:00:01,000 --> 00:00:02,000\nHello'],
  );
  expect(await copied()).toMatchObject({ language: 'en', cues: [{ text: 'Hello' }] });
});

test('a large file is read whole', async () => {
  const segments = Array.from({ length: 20_000 }, (_, startTime) => ({ startTime, body: 'Row.' }));
  const { copied } = await listWith(['application/json', JSON.stringify({ segments })]);
  const { cues, is_shortened } = await copied();
  expect([cues.length, cues[1].start_seconds, is_shortened]).toEqual([328, 61, false]);
});

test('no file and an unreadable file are told apart', async () => {
  expect((await (await listWith()).copied()).state).toBe('none');
  const { copied } = await listWith(['application/pdf', '%PDF-1.7']);
  expect(await copied()).toMatchObject({ state: 'unreadable', files: [{ format: 'other' }] });
});

test('a transcript is hidden with its episode', async () => {
  const { admin, episode, ask, copied } = await listWith(['text/vtt', vtt('Ahoy.')]);
  await copied();
  bodyOf(await admin.post('/api/episodes/update', { id: episode.id, status: 'draft' }));
  expect((await ask()).status).toBe(404);
});
