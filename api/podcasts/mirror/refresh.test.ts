import { describe, expect, test } from 'vitest';
import { bodyOf, picture } from '../../../tests/support/api.ts';
import { episodesOf, item, registerFeed, rss } from '../../../tests/support/feed-host.ts';
import { openPodcastSite } from '../../../tests/support/podcasts.ts';

const TWO = [item({ title: 'Two' }), item()];

const minutesUntilNext = ({ refreshed_at, next_refresh_at }) =>
  Math.round((Date.parse(next_refresh_at) - Date.parse(refreshed_at)) / 60_000);

describe('refreshing', () => {
  test('adds what is new, and keeps an episode whose address or title changed', async () => {
    const { site, list, publish, after } = await openPodcastSite();
    const podcast = await list();
    const [before] = await episodesOf(site.guest, podcast.id);
    const url = `${before.audio_url}?token=2`;
    publish({ items: [item({ title: 'Two' }), item({ title: 'Renamed', guid: 'pilot', url })] });

    expect((await after(30, podcast)).program.episode_count).toBe(1);
    expect((await after(31, podcast)).message).toBe('1 episode added. 1 episode updated.');

    expect(await episodesOf(site.guest, podcast.id)).toMatchObject([
      { title: 'Two' },
      { id: before.id, title: 'Renamed', audio_url: url },
    ]);
  });

  test('asks on condition, and an unchanged feed outdates no cached page', async () => {
    const { site, host, list, after } = await openPodcastSite();
    const modified = 'Mon, 02 Mar 2026 10:00:00 GMT';
    const podcast = await list({}, { etag: '"1"', 'last-modified': modified });
    const version = async () => bodyOf(await site.guest.get('/api/site')).content_version;
    const before = await version();
    host.serve('/feed.xml', '', {}, 304);

    expect(await after(61, podcast)).toMatchObject({ outcome: 'ok', message: 'Nothing new.' });

    expect(host.requestsFor('/feed.xml').at(-1).headers).toMatchObject({
      'if-none-match': '"1"',
      'if-modified-since': modified,
    });
    expect(await version()).toBe(before);
  });

  test('backs off, honours Retry-After, and recovers', async () => {
    const { host, list, publish, after } = await openPodcastSite();
    const podcast = await list();
    host.serve('/feed.xml', '', {}, 500);

    expect(minutesUntilNext(await after(61, podcast))).toBe(15);
    expect(minutesUntilNext(await after(16, podcast))).toBe(30);
    host.serve('/feed.xml', '', { 'retry-after': '36000' }, 429);
    const limited = await after(31, podcast);
    expect([limited.outcome, minutesUntilNext(limited)]).toEqual(['failed', 600]);
    publish();
    expect((await after(599, podcast)).outcome).toBe('failed');
    expect((await after(2, podcast)).outcome).toBe('ok');
  });

  test('deletes nothing when the feed fails, shrinks or is cut off', async () => {
    const { host, list, refresh } = await openPodcastSite();
    const podcast = await list({ items: TWO });
    const answers = [
      ['<html><body>This domain is for sale</body></html>', 'failed'],
      ['', 'failed'],
      [rss({ items: [] }), 'ok'],
      [rss({ title: 'Tide', items: TWO }).slice(0, -80), 'partial'],
    ];

    for (const [text, outcome] of answers) {
      host.serve('/feed.xml', text);
      expect(await refresh(podcast)).toMatchObject({
        outcome,
        program: { title: 'Tide Tables', episode_count: 2 },
      });
    }
  });

  test('keeps edits and deletions made here, until the feed changes that very field', async () => {
    const { site, admin, list, publish, refresh } = await openPodcastSite();
    const podcast = await list({ items: [item({ title: 'Two', date: null }), item()] });
    const [pilot, two] = await episodesOf(site.guest, podcast.id);
    await admin.post('/api/programs/update', { id: podcast.id, title: 'Ours', genre: 'Arts' });
    await admin.post('/api/episodes/update', { id: two.id, title: 'Our two' });
    await admin.post('/api/episodes/delete', { id: pilot.id });
    const items = [item({ title: 'Two', date: null }), item({ length: 5 })];
    publish({ title: 'Theirs', items });

    expect((await refresh(podcast)).program).toMatchObject({ title: 'Theirs', genre: 'Arts' });
    expect(await episodesOf(site.guest, podcast.id)).toMatchObject([
      { title: 'Our two', published_at: null },
    ]);
  });

  test('reads on to the later pages after a process died before them', async () => {
    const { site, host, list, publish, after } = await openPodcastSite();
    const podcast = await list();
    const row = () => site.db.selectFrom('podcasts').selectAll().executeTakeFirst();
    let atDeath;
    const older = host.serve('/2', async (_, response) => {
      atDeath = await row();
      response.destroy();
    });
    publish({ tags: `<atom:link rel="next" href="${older}"/>`, items: [item({ title: 'Three' })] });
    await after(61, podcast);
    await site.db.updateTable('podcasts').set(atDeath).execute();
    host.serve('/2', rss({ items: TWO }));

    expect((await after(6, podcast)).program.episode_count).toBe(3);
  });

  test("a cover uploaded here stays, and goes to no other episode with the feed's picture", async () => {
    const { site, admin, host, list, publish, after } = await openPodcastSite();
    const cover = await picture(64).png().toBuffer();
    const art = (path) => `<itunes:image href="${host.serve(path, cover)}"/>`;
    const podcast = await list({ items: [item({ tags: art('/a') })] });
    await site.worker.drain();
    const [{ id }] = await episodesOf(site.guest, podcast.id);
    const own = bodyOf(await admin.post('/api/episodes/update', { id, cover })).cover.url;

    publish({ items: [item({ title: 'Two', tags: art('/a') }), item({ tags: art('/b') })] });
    await after(61, podcast);

    const [two, pilot] = await episodesOf(site.guest, podcast.id);
    expect([two.has_own_cover, two.cover.url === own, pilot.cover.url]).toEqual([true, false, own]);
  });

  test('leaves a suspended podcast alone', async () => {
    const { admin, host, list, after } = await openPodcastSite();
    const podcast = await list();
    await admin.post(`/api/admin/podcasts/${podcast.id}/status`, { status: 'suspended' });

    await after(61, podcast);

    expect(host.requestsFor('/feed.xml')).toHaveLength(1);
  });

  test('survives the podcast being deleted while its feed is on the way', async () => {
    const { site, admin, host, list } = await openPodcastSite();
    const { id } = await list();
    host.serve('/feed.xml', async (_, response) => {
      await admin.delete(`/api/podcasts/${id}`);
      response.end(rss({ items: TWO }));
    });

    expect((await admin.post(`/api/podcasts/${id}/refresh`)).status).toBe(404);
    expect(await site.db.selectFrom('episodes').select('id').execute()).toEqual([]);
  });
});

describe('telling episodes apart', () => {
  test.each([
    ['no guid', () => null],
    ['their address as guid', (url) => url],
  ])('those with %s stay the same behind a counting service', async (_, guidOf) => {
    const { list, publish, refresh } = await openPodcastSite();
    const at = (url) => ({ items: [item({ url, guid: guidOf(url) })] });
    const podcast = await list(at('http://audio.example.org/1.mp3'));

    publish(at('https://count.example.org/audio.example.org/1.mp3'));

    expect((await refresh(podcast)).message).toBe('1 episode updated.');
  });

  test('undated ones that share a guid and a title are all kept', async () => {
    const { list } = await openPodcastSite();
    const items = [1, 2].map((id) => item({ date: null, url: `https://example.org/?id=${id}` }));

    expect((await list({ items })).program.episode_count).toBe(2);
  });

  test('a rerun does not replace an original that has left the feed', async () => {
    const { site, list, publish, refresh } = await openPodcastSite();
    const podcast = await list();
    const [{ id, audio_url: url }] = await episodesOf(site.guest, podcast.id);
    publish({ items: [item({ title: 'Encore', url, date: '9 Mar 2026' })] });

    await refresh(podcast);

    expect(await episodesOf(site.guest, podcast.id)).toMatchObject([
      { title: 'Encore' },
      { id, title: 'Pilot' },
    ]);
  });
});

describe('a feed that moves', () => {
  test('is read in full at its new address, whatever date that gives', async () => {
    const { host, list, after } = await openPodcastSite();
    const podcast = await list({}, { 'last-modified': 'Mon, 02 Mar 2026 10:00:00 GMT' });
    host.redirect('/feed.xml', '/new');
    host.serve('/new', ({ headers }, response) =>
      response.writeHead(headers['if-modified-since'] ? 304 : 200).end(rss({ items: TWO })),
    );

    expect((await after(61, podcast)).message).toBe('1 episode added.');
  });

  test('to one with no episodes keeps its address and title', async () => {
    const { host, list, refresh } = await openPodcastSite();
    const podcast = await list();
    host.redirect('/feed.xml', host.serve('/blog', rss({ title: 'Company news', items: [] })));

    expect(await refresh(podcast)).toMatchObject({
      outcome: 'failed',
      feed_url: podcast.feed_url,
      program: { title: 'Tide Tables' },
    });
  });
  test.each([
    [301, '/new'],
    [308, '/new'],
    [302, '/feed.xml'],
    [307, '/feed.xml'],
  ])('with %i is next read at %s', async (status, path) => {
    const { host, list, refresh } = await openPodcastSite();
    const podcast = await list();
    host.redirect('/feed.xml', '/new', status);
    expect(await refresh(podcast)).toMatchObject({ outcome: 'failed', feed_url: podcast.feed_url });

    host.serve('/new', rss({ items: TWO }));

    expect(await refresh(podcast)).toMatchObject({
      feed_url: host.origin + path,
      program: { episode_count: 2 },
    });
  });

  test('by new-feed-url is followed once that works, and stays listed at both', async () => {
    const { admin, host, list, after } = await openPodcastSite();
    const naming = (path) => `<itunes:new-feed-url>${host.origin}${path}</itunes:new-feed-url>`;
    const podcast = await list({ tags: naming('/new') });
    expect(await after(1, podcast)).toMatchObject({
      outcome: 'partial',
      feed_url: podcast.feed_url,
    });

    const moved = host.serve('/new', rss({ tags: naming('/feed.xml'), items: TWO }));
    expect((await after(61, podcast)).feed_url).toBe(podcast.feed_url);

    host.serve('/new', rss({ tags: naming('/new'), items: TWO }));
    expect(await after(61, podcast)).toMatchObject({
      outcome: 'ok',
      feed_url: moved,
      program: { episode_count: 2 },
    });
    for (const feed_url of [podcast.feed_url, moved]) {
      expect((await admin.post('/api/podcasts', { feed_url })).status).toBe(409);
    }
  });

  test('to one that is listed already takes none of its episodes', async () => {
    const { admin, host, list, refresh } = await openPodcastSite();
    const podcast = await list();
    await registerFeed(admin, host.serve('/other', rss({ title: 'Other', items: TWO })));
    host.redirect('/feed.xml', '/other');

    expect(await refresh(podcast)).toMatchObject({
      message: expect.stringContaining('listed here already as “Other”'),
      feed_url: podcast.feed_url,
      program: { title: 'Tide Tables', episode_count: 1 },
    });
  });
});
