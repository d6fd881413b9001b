import { expect, test } from 'vitest';
import { createEpisode, openSite } from '../../tests/support/api.ts';

async function openWithEpisode() {
  const site = await openSite({ SITE_URL: 'https://radio.example' });
  const episode = await createEpisode(await site.member(), { title: 'A "<b>" & more' });
  const ask = (query) => site.guest.get(`/api/oembed?${new URLSearchParams(query)}`);
  return { episode, ask, url: `https://radio.example/episodes/${episode.id}` };
}

test("an episode's link becomes its player, and the title stays text", async () => {
  const { episode, ask, url } = await openWithEpisode();
  const { body, headers } = await ask({ url: `${url}?t=90&utm_source=x&theme=dark` });

  expect(headers['access-control-allow-origin']).toBe('*');
  expect(body).toMatchObject({
    version: '1.0',
    type: 'rich',
    title: 'A "<b>" & more',
    author_name: 'Night Shift',
    provider_url: 'https://radio.example',
    html:
      `<iframe src="https://radio.example/embed/episodes/${episode.id}?t=90&amp;theme=dark" ` +
      'title="A &quot;&lt;b&gt;&quot; &amp; more" width="640" height="160" ' +
      'style="max-width:100%;border:0" loading="lazy"></iframe>',
  });
});

test('the player and its thumbnail keep to the size that is asked for', async () => {
  const { episode, ask } = await openWithEpisode();
  const url = `https://radio.example/programs/${episode.program_id}`;
  const { body } = await ask({ url, maxwidth: 300, maxheight: 150 });

  expect(body).toMatchObject({ title: 'Night Shift', width: 300, height: 150 });
  expect(body.thumbnail_width).toBeLessThanOrEqual(150);
  expect((await ask({ url, maxwidth: 10 })).body).not.toHaveProperty('thumbnail_url');
});

test('other addresses are missing, and XML is not offered', async () => {
  const { ask, url } = await openWithEpisode();

  for (const other of ['https://radio.example/posts/1', `${url}/edit`, `${url}0`, 'http://['])
    expect((await ask({ url: other })).status).toBe(404);
  expect((await ask({ url, format: 'xml' })).status).toBe(501);
});
