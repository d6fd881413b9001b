import { expect, test } from 'vitest';
import { bodyOf, createEpisode } from '../../tests/support/api.ts';
import { encoder, listener, openRadio } from '../../tests/support/live.ts';
import { mp3Stream } from '../../tests/support/streams.ts';

const SUSPENSIONS = {
  member: (admin, _, isOn) => admin.post('/api/admin/users/ada', { suspended: isOn }),
  program: (admin, { id }, isOn) =>
    admin.post(`/api/admin/programs/${id}/status`, { status: isOn ? 'suspended' : 'active' }),
};

test.for(Object.keys(SUSPENSIONS))(
  'suspending a %s holds from the next request in feeds, media and search, and ends the broadcast',
  async (what) => {
    const { site, port, owner, program, key, sources, goLive } = await openRadio();
    const admin = await site.admin();
    const episode = await createEpisode(owner, { program_id: program.id, title: 'Foghorn' });
    const source = await goLive(key, mp3Stream({ seconds: 1 }));
    const heard = await listener(port, key.mount);
    const feedPath = `/programs/${program.id}/feed.xml`;
    const { etag } = (await site.guest.get(feedPath)).headers;
    const seen = async () => ({
      feed: (await site.guest.get(feedPath)).status,
      audio: (await site.guest.get(new URL(episode.audio_url).pathname)).status,
      found: bodyOf(await site.guest.get('/api/search?q=foghorn')).data.length,
      mapped: (await site.guest.get('/sitemap.xml')).text.includes(program.id),
    });
    expect(await seen()).toEqual({ feed: 200, audio: 200, found: 1, mapped: true });

    bodyOf(await SUSPENSIONS[what](admin, program, true));
    expect(await sources()).toEqual([]);
    expect((await site.guest.get(feedPath, { 'if-none-match': etag })).status).toBe(404);
    expect(await seen()).toEqual({ feed: 404, audio: 404, found: 0, mapped: false });
    await Promise.all([source.closed, heard.closed]);
    expect((await encoder(key)).status).toBe('403 Forbidden');

    bodyOf(await SUSPENSIONS[what](admin, program, false));
    expect(await seen()).toEqual({ feed: 200, audio: 200, found: 1, mapped: true });
  },
);
