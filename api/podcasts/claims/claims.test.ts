import { describe, expect, test } from 'vitest';
import { bodyOf, passTime, titlesOf } from '../../../tests/support/api.ts';
import { item, rss } from '../../../tests/support/feed-host.ts';
import { block, follow } from '../../../tests/support/notifications.ts';
import { openPodcastSite } from '../../../tests/support/podcasts.ts';

const ownedBy = (email) => ({
  tags: `<itunes:owner><itunes:email>${email}</itunes:email></itunes:owner>`,
});

async function setUp() {
  const context = await openPodcastSite();
  const { site } = context;
  return {
    ...context,
    ada: await site.member('ada'),
    bob: await site.member('bob'),
    claim: async (member, { id }) => bodyOf(await member.post(`/api/podcasts/${id}/manage`)),
    check: (member, { id }) => member.post(`/api/podcast-claims/${id}/check`),
    ownerOf: async (id) => bodyOf(await site.guest.get(`/api/programs/${id}`)).owner?.user_id,
    async link() {
      const mail = (await site.outbox()).findLast(({ link }) => link.includes('verify-podcast'));
      return { ...mail, path: `/api/verify-podcast/${mail.token}` };
    },
  };
}

describe('a claim by mail', () => {
  test('goes to the member who asked, and only on a POST', async () => {
    const { site, list, ada, bob, claim, link, ownerOf } = await setUp();
    const podcast = await list(ownedBy('tides@example.org'));

    const started = await claim(ada, podcast);
    const { to, path } = await link();

    expect([to, started.mailed_to]).toEqual(['tides@example.org', 't•••@example.org']);
    expect(bodyOf(await site.guest.get(path)).claimant.user_id).toBe('ada');
    expect((await ada.post(`/api/verify-podcast/${started.code}`)).status).toBe(404);
    expect(await ownerOf(podcast.id)).toBeUndefined();

    expect(bodyOf(await bob.post(path))).toEqual({ program_id: podcast.id });

    expect(await ownerOf(podcast.id)).toBe('ada');
    expect(titlesOf(await site.guest.get('/api/episodes?user_id=ada'))).toEqual(['Pilot']);
    expect((await ada.post(`/api/podcasts/${podcast.id}/refresh`)).status).toBe(200);
    expect((await site.guest.post(path)).status).toBe(404);
    expect((await bob.post(`/api/podcasts/${podcast.id}/manage`)).status).toBe(409);
  });

  test('ends the follows of those whom the new owner has blocked', async () => {
    const { site, list, ada, bob, claim, link } = await setUp();
    const podcast = await list(ownedBy('tides@example.org'));
    await follow(bob, 'program', podcast);
    await block(ada, 'user', bob);

    await claim(ada, podcast);
    bodyOf(await site.guest.post((await link()).path));

    const seen = bodyOf(await bob.get(`/api/programs/${podcast.id}`));
    expect(seen).toMatchObject({ is_followed: false, follower_count: 0 });
  });

  test('ends with a newer link, a new address in the feed, or a week', async () => {
    const { site, list, publish, refresh, ada, claim, link } = await setUp();
    const podcast = await list(ownedBy('tides@example.org'));
    const { code } = await claim(ada, podcast);
    const first = await link();
    expect((await claim(ada, podcast)).code).toBe(code);
    const second = await link();
    expect((await site.guest.post(first.path)).status).toBe(404);

    publish(ownedBy('new@example.org'));
    await refresh(podcast);
    expect((await site.guest.post(second.path)).status).toBe(409);

    passTime(8 * 24 * 3_600_000);
    expect((await site.guest.get(second.path)).status).toBe(404);
  });

  test('cannot flood the owner', async () => {
    const { list, ada, claim } = await setUp();
    const podcast = await list(ownedBy('tides@example.org'));
    for (let count = 0; count < 5; count += 1) await claim(ada, podcast);

    expect((await ada.post(`/api/podcasts/${podcast.id}/manage`)).status).toBe(429);
  });
});

describe('a claim by code', () => {
  test.each([
    (code) => `<podcast:txt purpose="verify">${code}</podcast:txt>`,
    (code) => `<description><![CDATA[<p>Tides. ${code.toUpperCase()}</p>]]></description>`,
    (code) => `<copyright>${code}</copyright>`,
  ])('works only for its own member (%#)', async (placed) => {
    const { list, publish, ada, bob, claim, check, ownerOf } = await setUp();
    const podcast = await list();
    const [adas, bobs] = [await claim(ada, podcast), await claim(bob, podcast)];
    expect([adas.mailed_to, (await check(ada, adas)).status]).toEqual([null, 422]);

    publish({ tags: placed(adas.code) });

    expect((await check(bob, adas)).status).toBe(404);
    expect((await check(bob, bobs)).status).toBe(422);
    expect((await check(ada, adas)).status).toBe(200);
    expect(await ownerOf(podcast.id)).toBe('ada');
    expect(bodyOf(await bob.get('/api/podcast-claims')).data).toEqual([]);
  });

  test("does not count in an episode's notes, where a guest might put it", async () => {
    const { list, publish, ada, claim, check } = await setUp();
    const started = await claim(ada, await list());

    publish({ items: [item({ tags: `<description>${started.code}</description>` })] });

    expect((await check(ada, started)).status).toBe(422);
  });
});

describe('a claimed feed that changes its address', () => {
  async function redirected() {
    const context = await setUp();
    const { host, list, publish, refresh, ada, claim, check } = context;
    const podcast = await list();
    const started = await claim(ada, podcast);
    publish({ tags: `<podcast:txt>${started.code}</podcast:txt>` });
    bodyOf(await check(ada, started));
    const serveNew = (tags = '') => host.serve('/new', rss({ tags }));
    return {
      ...context,
      podcast,
      serveNew,
      async redirect() {
        host.redirect('/feed.xml', serveNew());
        await refresh(podcast);
      },
      async prove(member) {
        const again = bodyOf(await member.post('/api/podcast-claims', { feed_url: serveNew() }));
        expect((await check(member, again)).status).toBe(422);
        serveNew(`<podcast:txt>${again.code}</podcast:txt>`);
        bodyOf(await check(member, again));
      },
    };
  }

  test('goes to whoever proves the new one, without the former team', async () => {
    const { site, podcast, ada, bob, redirect, prove, ownerOf } = await redirected();
    const kay = await site.member('kay');
    const hosting = { program_id: podcast.id, user_id: kay.id, role: 'host' } as const;
    await site.db.insertInto('program_members').values(hosting).execute();
    await redirect();

    await prove(bob);

    expect(await ownerOf(podcast.id)).toBe('bob');
    expect((await kay.get(`/api/podcasts/${podcast.id}`)).status).toBe(403);
    expect((await ada.get(`/api/podcasts/${podcast.id}`)).status).toBe(403);
    expect((await ada.post(`/api/podcasts/${podcast.id}/manage`)).status).toBe(409);
  });

  test('cannot start to move in until its owner has proved the new one', async () => {
    const { podcast, ada, redirect, prove } = await redirected();
    const path = `/api/programs/${podcast.id}/move-in`;
    await redirect();
    expect((await ada.post(path)).body.detail).toMatch(/^The feed has a new address\./);
    await prove(ada);
    expect((await ada.post(path)).status).toBe(202);
  });

  test('cannot be cut over either', async () => {
    const { podcast, ada, redirect } = await redirected();
    const path = `/api/programs/${podcast.id}/move-in`;
    bodyOf(await ada.post(path));
    await redirect();
    const refused = await ada.post(`${path}/cut-over`, { accept_incomplete: true });
    expect(refused.body.detail).toMatch(/^The feed has a new address\./);
  });
});

describe('a feed that is not listed', () => {
  test('is listed for a member only once they have proved it theirs', async () => {
    const { site, publish, ada, check, ownerOf } = await setUp();
    const started = bodyOf(await ada.post('/api/podcast-claims', { feed_url: publish() }));
    expect(titlesOf(await site.guest.get('/api/programs'))).toEqual([]);

    publish({ tags: `<podcast:txt>${started.code}</podcast:txt>` });
    const { program_id } = bodyOf(await check(ada, started));

    expect(await ownerOf(program_id)).toBe('ada');
    expect(titlesOf(await site.guest.get('/api/episodes'))).toEqual(['Pilot']);
  });

  test('waits for approval where new programs do', async () => {
    const { site, publish, ada, check } = await setUp();
    await site.db.updateTable('site').set({ programs_need_approval: 1 }).execute();
    const started = bodyOf(await ada.post('/api/podcast-claims', { feed_url: publish() }));
    publish({ tags: `<podcast:txt>${started.code}</podcast:txt>` });
    const { program_id } = bodyOf(await check(ada, started));

    expect(bodyOf(await ada.get(`/api/programs/${program_id}`)).status).toBe('pending');
    expect(titlesOf(await ada.get(`/api/episodes?program_id=${program_id}`))).toEqual(['Pilot']);
    expect(titlesOf(await site.guest.get('/api/episodes'))).toEqual([]);
  });

  test('gives no claim on the show that once had its address', async () => {
    const { host, list, publish, refresh, ada, check, ownerOf } = await setUp();
    const podcast = await list();
    host.redirect('/feed.xml', host.serve('/new', rss()));
    await refresh(podcast);
    const feed_url = host.serve('/adas', rss());
    const started = bodyOf(await ada.post('/api/podcast-claims', { feed_url }));

    host.redirect('/adas', publish({ tags: `<podcast:txt>${started.code}</podcast:txt>` }));

    expect((await check(ada, started)).status).toBe(409);
    expect(await ownerOf(podcast.id)).toBeUndefined();
  });

  test("cannot be swapped for another's after the link was mailed", async () => {
    const { site, publish, ada, link } = await setUp();
    await ada.post('/api/podcast-claims', { feed_url: publish(ownedBy('ada@example.org')) });
    const { path } = await link();

    publish(ownedBy('tides@example.org'));
    expect((await site.guest.post(path)).status).toBe(409);

    publish(ownedBy('ada@example.org'));
    expect((await site.guest.post(path)).status).toBe(200);
  });
});
