import { expect, test, vi } from 'vitest';
import { bodyOf, createEpisode, createProgram, openSite } from '../../../tests/support/api.ts';
import { item } from '../../../tests/support/feed-host.ts';
import { openPodcastSite } from '../../../tests/support/podcasts.ts';
import { Problem } from '../../platform/http/problem.ts';
import { indexTranscripts } from './indexing.ts';

/** A line every ten seconds. */
const said = (...lines: string[]) =>
  JSON.stringify({
    segments: lines.map((body, index) => ({ speaker: 'Ana', startTime: 10 * index, body })),
  });

function searchOf(site) {
  const ask = async (q, more = {}) =>
    bodyOf(await site.guest.get(`/api/search?${new URLSearchParams({ q, ...more })}`));
  return {
    ask,
    find: async (q, more = {}) => (await ask(q, more)).data.map(({ title }) => title),
    index: () => indexTranscripts.run(site.platform, null, new AbortController().signal),
  };
}

async function openStudio() {
  const site = await openSite();
  const ada = await site.member('ada');
  const { id: program_id } = await createProgram(ada);
  const search = searchOf(site);
  async function transcribe(id, text) {
    bodyOf(await ada.post(`/api/episodes/${id}/transcript`, { file: Buffer.from(text) }));
    await search.index();
  }
  async function publish(title, text, fields = {}) {
    const { id } = await createEpisode(ada, { title, program_id, ...fields });
    await transcribe(id, text);
    return id;
  }
  return { site, ada, publish, transcribe, ...search };
}

test('a spoken word is found at its own line, and a whole word before a beginning', async () => {
  const { publish, ask, find } = await openStudio();
  const filler = 'And so on and so forth. '.repeat(13);
  const id = await publish('Pilot', said(`Tidewater. ${filler}`, 'We wait.', 'The tide turns.'));
  expect((await ask('tide')).data).toMatchObject([
    {
      path: `/episodes/${id}/transcript?t=20#p2`,
      spoken: { start_seconds: 20, speaker: 'Ana' },
      excerpt_segments: [{ text: 'We wait. The ' }, { text: 'tide', is_match: true }, {}],
    },
  ]);
  expect(await find('tidewater turns')).toEqual([]);
  expect(await find('tide', { type: 'episode' })).toEqual(['Pilot']);
  expect(await find('tide', { type: 'post' })).toEqual([]);
});

test('a transcript that arrives as the store goes away is indexed once it is back', async () => {
  const { site, publish, index, find } = await openStudio();
  const read = vi.spyOn(site.platform.storage, 'read');
  read.mockRejectedValue(new Problem(503, 'The store is away.'));
  await expect(publish('Pilot', said('The tide turns.'))).rejects.toThrow('The store is away.');

  read.mockRestore();
  await index();
  expect(await find('tide')).toEqual(['Pilot']);
});

test('Japanese is found inside a sentence', async () => {
  const { publish, ask } = await openStudio();
  await publish('Walk', said('おはよう。', '今日は東京の音を聞きます。'));
  expect((await ask('東京')).data).toMatchObject([{ spoken: { start_seconds: 10 } }]);
});

test('titles come first, and each episode once, paging either way', async () => {
  const { publish, ask, find } = await openStudio();
  await publish('Fog', said('Fog again.'));
  await publish('Short', said('Some fog.'));
  const turns = Array.from({ length: 2100 }, (_, at) => ({
    speaker: `S${at % 2}`,
    startTime: at,
    body: 'Fog.',
  }));
  await publish('Long', JSON.stringify({ segments: turns }));
  await publish('Last', said('Fog.'));
  expect(await find('fog')).toEqual(['Fog', 'Last', 'Long', 'Short']);

  const first = await ask('fog', { limit: 3 });
  const second = await ask('fog', { limit: 3, cursor: first.next_cursor });
  expect([second.data.map(({ title }) => title), second.next_cursor]).toEqual([['Short'], null]);
  expect(await find('fog', { cursor: second.previous_cursor })).toEqual(['Fog', 'Last', 'Long']);
});

test('a draft is not found, nor what was replaced or removed', async () => {
  const { site, ada, publish, transcribe, find, index } = await openStudio();
  const id = await publish('Pilot', said('Herring.'), { status: 'draft' });
  expect(await find('herring')).toEqual([]);
  bodyOf(await ada.post('/api/episodes/update', { id, status: 'published' }));
  expect(await find('herring')).toEqual(['Pilot']);

  await transcribe(id, said('Mackerel.'));
  expect([await find('herring'), await find('mackerel')]).toEqual([[], ['Pilot']]);
  await ada.delete(`/api/episodes/${id}/transcript`);
  expect(await find('mackerel')).toEqual([]);

  await site.worker.drain();
  await index();
  expect(await site.platform.db.selectFrom('spoken_passages').selectAll().execute()).toEqual([]);
});

test("a listed podcast's transcript is found once it is copied", async () => {
  const { site, host, list } = await openPodcastSite();
  const url = host.serve('/words', said('Hello.', 'Puffins ahead.'));
  await list({
    items: [item({ tags: `<podcast:transcript url="${url}" type="application/json"/>` })],
  });
  await site.worker.drain();
  const { index, ask } = searchOf(site);
  await index();
  expect((await ask('puffin')).data).toMatchObject([{ spoken: { start_seconds: 10 } }]);
});
