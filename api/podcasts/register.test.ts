import { describe, expect, test } from 'vitest';
import { bodyOf, openSite, picture, titlesOf, upload } from '../../tests/support/api.ts';
import { episodesOf, item, registerFeed, rss } from '../../tests/support/feed-host.ts';
import { openPodcastSite } from '../../tests/support/podcasts.ts';

describe('listing a feed', () => {
  test('makes a program whose episodes play from where they are', async () => {
    const { site, admin, host } = await openPodcastSite();
    const cover = host.serve('/art.png', await picture(64).png().toBuffer());
    const tags = `<itunes:image href="${cover}"/><itunes:author>Harbour Radio</itunes:author>
      <language>pt_BR</language><itunes:category text="News &amp; Politics"/>
      <podcast:guid>11111111-2222-3333-4444-555555555555</podcast:guid>`;
    const notes =
      '<description><![CDATA[<p onclick="x()">Hi<script>x()</script></p>]]></description>';
    const url = 'https://audio.example.org/a b.mp3?x=1&amp;y=ü';
    const items = [item({ title: 'Undated', date: null }), item({ url, tags: notes })];
    const feed_url = host.serve('/feed.xml', rss({ tags, items }));

    const answer = await admin.post('/api/podcasts', { feed_url });

    expect([answer.status, answer.body.status, answer.body.outcome]).toEqual([201, 'active', 'ok']);
    const program = bodyOf(await site.guest.get(`/api/programs/${answer.body.program_id}`));
    expect(program).toMatchObject({
      kind: 'podcast',
      title: 'Tide Tables',
      author: 'Harbour Radio',
      language: 'pt-br',
      genre: 'News',
      guid: '11111111-2222-3333-4444-555555555555',
      owner: null,
      source_feed_url: feed_url,
      cover: { generated: false },
    });
    expect((await site.guest.get(program.cover.sizes[0].path)).status).toBe(200);
    const [pilot, undated] = await episodesOf(site.guest, program.id);
    expect(pilot).toMatchObject({ guid: 'pilot', description_html: '<p>Hi</p>', is_outside: true });
    expect(undated).toMatchObject({ published_at: null, duration_seconds: null });
    const audio = await site.guest.get(`/api/episodes/${pilot.id}/audio`);
    expect(audio.headers.location).toBe('https://audio.example.org/a%20b.mp3?x=1&y=%C3%BC');
    expect(await site.files()).not.toContainEqual(expect.stringMatching(/^scratch/));
  });

  test('a preview stores no program', async () => {
    const { site, admin, host } = await openPodcastSite();
    const feed_url = host.serve('/feed.xml', rss());

    const preview = bodyOf(await admin.post('/api/podcasts/preview', { feed_url }));

    expect(preview).toMatchObject({ title: 'Tide Tables', episodes: [{ title: 'Pilot' }] });
    expect(titlesOf(await site.guest.get('/api/programs'))).toEqual([]);
  });

  test('a large feed keeps its order, and every item whatever its guid', async () => {
    const { site, list } = await openPodcastSite();
    const titles = Array.from({ length: 450 }, (_, index) => `Part ${index}`);
    const items = titles.map((title, index) =>
      item({ title, guid: [null, 'same', title][index % 3] }),
    );

    const episodes = await episodesOf(site.guest, (await list({ items })).id);

    expect(episodes.map(({ title }) => title)).toEqual(titles);
    expect(new Set(episodes.map(({ guid }) => guid)).size).toBe(450);
    expect(episodes[0].guid).toBe(episodes[0].audio_url);
  });

  test('names the cause of each refusal', async () => {
    const { admin, host, list } = await openPodcastSite();
    const { feed_url: listed } = await list();
    const huge = host.serve('/huge', (_, response) =>
      response.writeHead(200, { 'content-length': 2 ** 28 }).flushHeaders(),
    );
    const blog = rss({ items: ['<item><title>Words</title></item>'] });
    const refusals = [
      [host.serve('/page', '<!doctype html><html><body>Hi</body></html>'), 422, 'web page'],
      [host.serve('/hang-up', ({ socket }) => socket.destroy()), 422, 'dropped the connection'],
      [`${host.origin}/none`, 422, '404 (Not Found)'],
      [huge, 422, 'limit of 100 MB'],
      [host.serve('/blog', blog), 422, 'No item of this feed has audio'],
      [listed, 409, 'already listed, as “Tide Tables”'],
      [` ${listed.replace('http', 'feed')}/#top `, 409, 'already listed'],
      [host.redirect('/old', listed), 409, 'already listed'],
      [listed.replace('//', '//me:secret@'), 422, 'password'],
      ['https://radio.example.org/programs/1/feed.xml', 422, 'this very site'],
      ['not an address', 422, 'Give the address of a feed'],
    ];

    for (const [feed_url, status, cause] of refusals) {
      const { body } = await admin.post('/api/podcasts', { feed_url });
      expect(body).toMatchObject({
        status,
        errors: { feed_url: [expect.stringContaining(cause)] },
      });
    }
    expect(bodyOf(await admin.get('/api/admin/podcasts')).data).toHaveLength(1);
  });

  test('two requests at once list it once', async () => {
    const { admin, host } = await openPodcastSite();
    const feed_url = host.serve('/feed.xml', rss());

    const answers = await Promise.all([1, 2].map(() => admin.post('/api/podcasts', { feed_url })));

    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
  });

  test('a broken cover loses nothing, and is tried again', async () => {
    const { host, list, refresh } = await openPodcastSite();
    const podcast = await list({ tags: `<itunes:image href="${host.serve('/art', 'text')}"/>` });
    expect(podcast).toMatchObject({ outcome: 'partial', program: { episode_count: 1 } });
    expect(podcast.message).toContain('The cover could not be used');

    host.serve('/art', await picture(64).jpeg().toBuffer());

    expect(await refresh(podcast)).toMatchObject({
      outcome: 'ok',
      program: { cover: { generated: false } },
    });
  });

  test('follows pages, keeps those before a bad one, and stops at a loop', async () => {
    const { site, admin, host, list, refresh } = await openPodcastSite();
    const page = (title, next) => ({
      tags: `<atom:link rel="next" href="${next}"/>`,
      items: [item({ title })],
    });
    host.serve('/2', rss(page('Two', '/3')));
    const podcast = await list(page('One', '/2'));

    await site.worker.drain();

    const read = bodyOf(await admin.get(`/api/podcasts/${podcast.id}`));
    expect(read).toMatchObject({ outcome: 'partial', program: { episode_count: 2 } });
    expect(read.message).toContain('Page 3 of the feed could not be read');
    host.serve('/3', rss(page('Three', '/2')));
    expect(await refresh(podcast)).toMatchObject({ outcome: 'ok', program: { episode_count: 3 } });
  });

  test('copies art, chapters and transcripts, and one that fails loses no other', async () => {
    const { site, host, list } = await openPodcastSite();
    const art = `<itunes:image href="${host.serve('/art', await picture(64).png().toBuffer())}"/>`;
    const chapters = JSON.stringify({ chapters: [{ startTime: 5, title: 'Tides' }] });
    const tags = `${art}<podcast:chapters url="${host.serve('/c', chapters)}" type="application/json+chapters"/>
      <podcast:transcript url="${host.origin}/gone" type="text/vtt"/>
      <podcast:transcript url="${host.serve('/t', '<p>Hello</p>')}" type="text/html"/>`;
    const podcast = await list({ items: [item({ tags }), item({ title: 'Two', tags: art })] });

    await site.worker.drain();

    const [pilot, two] = await episodesOf(site.guest, podcast.id);
    expect([pilot.has_own_cover, two.cover.url]).toEqual([true, pilot.cover.url]);
    expect(titlesOf(await site.guest.get(`/api/episodes/${pilot.id}/chapters`))).toEqual(['Tides']);
    const { text: feed } = await site.guest.get(`/programs/${podcast.id}/feed.xml`);
    expect(feed).toContain(`url="${host.origin}/gone"`);
    const transcript = await site.guest.get(/\/media\/\w+\/files\/\w+\.html/.exec(feed)[0]);
    expect(transcript.text).toBe('<p>Hello</p>');
    expect(transcript.headers['content-security-policy']).toContain('sandbox');
  });

  test('a date in the future does not hold the top of the site', async () => {
    const { site, list } = await openPodcastSite();
    const podcast = await list({ items: [item({ date: 'Fri, 01 Jan 2094 10:00:00 GMT' })] });

    expect(titlesOf(await site.guest.get('/api/episodes'))).toEqual([]);
    expect(await episodesOf(site.guest, podcast.id)).toHaveLength(1);
  });
});

describe('a listed podcast', () => {
  test('takes no uploads', async () => {
    const { admin, list } = await openPodcastSite();
    const [{ program_id }, { id: upload_id }] = await Promise.all([list(), upload(admin)]);

    const answer = await admin.post('/api/episodes', { program_id, upload_id, title: 'Mine' });

    expect(answer.status).toBe(409);
  });

  test('is hidden by suspension, and can be listed again once deleted', async () => {
    const { site, admin, list } = await openPodcastSite();
    const { id, feed_url } = await list();
    const ada = await site.member();
    expect((await ada.delete(`/api/podcasts/${id}`)).status).toBe(403);

    const suspended = await admin.post(`/api/admin/podcasts/${id}/status`, { status: 'suspended' });
    expect(suspended.body.status).toBe('suspended');
    expect((await site.guest.get(`/api/programs/${id}`)).status).toBe(404);

    expect((await admin.delete(`/api/podcasts/${id}`)).status).toBe(204);
    await site.worker.drain();
    expect(await site.files()).toEqual([]);
    expect((await registerFeed(admin, feed_url)).program.episode_count).toBe(1);
  });
});

describe('an OPML file', () => {
  const opml = (urls) =>
    `<?xml version="1.0"?>\n<opml version="2.0"><body>\n${urls.map((url) => `<outline text="Café" xmlUrl="${url}"/>`).join('\n')}\n</body></opml>`;

  test('gives each feed its own result, also when saved as UTF-16 with CRLF', async () => {
    const { site, admin, host, list } = await openPodcastSite();
    const urls = [
      host.serve('/new', rss()),
      (await list()).feed_url,
      `${host.origin}/none`,
      'ask Ann',
    ];
    const file = Buffer.from(`\ufeff${opml(urls).replaceAll('\n', '\r\n')}`, 'utf16le');

    const { id } = bodyOf(await admin.post('/api/podcast-imports', { file }));
    await site.worker.drain();

    expect(bodyOf(await admin.get(`/api/podcast-imports/${id}`)).feeds).toMatchObject([
      { title: 'Tide Tables', state: 'added', podcast_id: expect.any(String) },
      { state: 'listed', podcast_id: expect.any(String) },
      { title: 'Café', state: 'failed', message: expect.stringContaining('404') },
      {
        feed_url: 'ask Ann',
        state: 'failed',
        message: expect.stringContaining('Give the address'),
      },
    ]);
  });

  test('that is none, or lists nothing, is refused', async () => {
    const admin = await (await openSite()).admin();

    for (const text of ['name,address', rss(), opml([])]) {
      const { body } = await admin.post('/api/podcast-imports', { file: Buffer.from(text) });
      expect(body).toMatchObject({ status: 422, errors: { file: [expect.any(String)] } });
    }
  });
});
