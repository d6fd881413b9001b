import { describe, expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  openSite,
  passTime,
} from '../../tests/support/api.ts';
import { item, rss } from '../../tests/support/feed-host.ts';
import { insertFollowers } from '../../tests/support/followers.ts';
import { openRadio } from '../../tests/support/live.ts';
import { block, follow, inboxOf, kindsOf } from '../../tests/support/notifications.ts';
import { openPodcastSite } from '../../tests/support/podcasts.ts';
import { openStation } from '../../tests/support/recordings.ts';
import { mp3Stream } from '../../tests/support/streams.ts';
import { DAY_MS, HOUR_MS, isoTime, MINUTE_MS } from '../platform/units.ts';
import { fanOut } from './fan-out.ts';

/** Bob follows the program. `heard` runs the jobs, then gives the titles that a member was told of. */
async function addFollower(site, program) {
  const bob = await site.member('bob');
  await follow(bob, 'program', program);

  async function heard(member = bob) {
    await site.worker.drain();
    const news = (await inboxOf(member)).filter(({ kind }) => kind === 'episode');
    return news.map(({ episode }) => episode.title).sort();
  }
  return { bob, heard };
}

async function openShow() {
  const site = await openSite();
  const ada = await site.member('ada');
  const program = await createProgram(ada);
  return {
    site,
    ada,
    program,
    ...(await addFollower(site, program)),
    publish: (fields = {}) => createEpisode(ada, { program_id: program.id, ...fields }),
    setStatus: async ({ id }, status, member = ada) =>
      bodyOf(await member.post('/api/episodes/update', { id, status })),
  };
}

describe('a new episode', () => {
  test('reaches the followers of its program and of its author, each once', async () => {
    const { site, ada, bob, program, publish, heard } = await openShow();
    const [cy, late] = [await site.member('cyd'), await site.member('late')];
    await follow(bob, 'user', ada);
    await follow(cy, 'user', ada);
    await follow(ada, 'program', program);
    await publish();
    passTime(1000);
    await follow(late, 'program', program);

    expect(await inboxOf(bob)).toEqual([]);
    expect([await heard(), await heard(cy), await heard(ada), await heard(late)]).toEqual([
      ['Pilot'],
      ['Pilot'],
      [],
      [],
    ]);
  });

  test('spares who let it out, who has blocked its author, and who has switched it off', async () => {
    const { site, ada, bob, program, publish, setStatus, heard } = await openShow();
    const members = [await site.admin(), await site.member('cyd'), await site.member('dee')];
    const [admin, blocker, quiet] = members;
    for (const member of members) await follow(member, 'program', program);
    await block(blocker, 'user', ada);
    await quiet.post('/api/notifications/choices', { episode: false });
    await setStatus(await publish({ status: 'draft' }), 'published', admin);

    expect(await heard(bob)).toEqual(['Pilot']);
    for (const member of members) expect(await heard(member)).toEqual([]);
  });

  test('is announced once, and shown only while it is public', async () => {
    const { site, ada, bob, program, publish, setStatus, heard } = await openShow();
    const episode = await publish({ status: 'draft' });
    expect(await heard()).toEqual([]);
    await setStatus(episode, 'published');
    expect(await heard()).toEqual(['Pilot']);
    await bob.post('/api/notifications/mark-all-as-read');
    await setStatus(episode, 'draft');
    expect(await heard()).toEqual([]);
    await setStatus(episode, 'published');
    await site.worker.drain();
    expect(await inboxOf(bob)).toMatchObject([{ is_read: true, path: `/episodes/${episode.id}` }]);

    await publish({ title: 'Second' });
    expect(await heard()).toEqual(['Pilot', 'Second']);
    await site.db.deleteFrom('episodes').where('id', '=', episode.id).execute();
    expect(await heard()).toEqual(['Second']);
    await (
      await site.admin()
    ).post(`/api/admin/programs/${program.id}/status`, { status: 'suspended' });
    expect(await heard()).toEqual([]);
    expect(await kindsOf(ada)).toEqual(['decision']);
  });

  test('that is scheduled is announced when it comes out', async () => {
    const { publish, heard } = await openShow();
    await publish({ status: 'scheduled', published_at: isoTime(Date.now() + 10 * DAY_MS) });
    expect(await heard()).toEqual([]);
    passTime(10 * DAY_MS);
    expect(await heard()).toEqual(['Pilot']);
  });

  test('is no news when dated long ago, or past the third of an hour', async () => {
    const { publish, heard } = await openShow();
    await publish({ title: 'Old', published_at: isoTime(Date.now() - 8 * DAY_MS) });
    for (const title of ['1', '2', '3', '4']) await publish({ title });
    passTime(61 * MINUTE_MS);
    await publish({ title: '5' });
    expect(await heard()).toEqual(['1', '2', '3', '5']);
  });

  test('is announced when a recording publishes itself', async () => {
    const { site, program, configure, record } = await openStation({
      FFMPEG_PATH: 'no-ffmpeg-here',
    });
    const { heard } = await addFollower(site, program);
    await configure({ mode: 'publish' });
    const [{ title }] = await record([mp3Stream({ seconds: 33, sampleRate: 48000 })]);
    expect(await heard()).toEqual([title]);
  });

  test('reaches everyone once though its job is cut short, then run twice at once', async () => {
    const { site, bob, program, publish, heard } = await openShow();
    await insertFollowers(site.db, program.id, 1200);
    await publish();
    const { id } = await site.db
      .selectFrom('notices')
      .select('id')
      .where('kind', '=', 'episode')
      .executeTakeFirstOrThrow();
    const run = (signal = new AbortController().signal) =>
      fanOut.run(site.platform, { noticeId: id }, signal);
    const told = async () =>
      (await site.db.selectFrom('notifications').select('id').where('notice_id', '=', id).execute())
        .length;

    await expect(run(AbortSignal.abort())).rejects.toThrow('aborted');
    expect(await told()).toBe(500);
    bodyOf(await bob.delete(`/api/notifications/${(await inboxOf(bob))[0].id}`));
    await Promise.all([run(), run()]);
    expect(await heard()).toEqual([]);
    expect(await told()).toBe(1200);
  });
});

describe('a mirrored feed', () => {
  const dated = (title: string, hoursAgo: number) =>
    item({ title, date: new Date(Date.now() - hoursAgo * HOUR_MS).toUTCString() });

  test('announces a new item, but no import, back catalogue, later page or undated item', async () => {
    const { site, host, list, publish, refresh } = await openPodcastSite();
    const imported = dated('Imported', 5);
    const podcast = await list({ items: [dated('Imported early', -30), imported] });
    expect(await site.db.selectFrom('notices').select('id').execute()).toEqual([]);
    const { heard } = await addFollower(site, podcast.program);
    const older = host.serve('/2.xml', rss({ items: [dated('Paged', 1)] }));
    publish({
      tags: `<atom:link rel="next" href="${older}"/>`,
      items: [
        dated('Ahead', -3),
        dated('New', 1),
        imported,
        dated('Earlier', 20),
        item({ title: 'Undated', date: null }),
      ],
    });

    expect((await refresh(podcast)).message).toBe('5 episodes added.');
    expect(await heard()).toEqual(['New']);
    passTime(3 * HOUR_MS);
    expect(await heard()).toEqual(['Ahead', 'New']);
  });

  test('announces only the latest three of a burst', async () => {
    const { site, list, publish, refresh } = await openPodcastSite();
    const podcast = await list({ items: [dated('Imported', 30)] });
    const { heard } = await addFollower(site, podcast.program);
    publish({ items: [6, 5, 4, 3, 2, 1].map((hours) => dated(String(hours), hours)) });
    await refresh(podcast);
    expect(await heard()).toEqual(['1', '2', '3']);
  });
});

test('going live is announced once, and not again for a restart within minutes', async () => {
  const { site, owner, program, key, goLive } = await openRadio();
  const { bob } = await addFollower(site, program);
  async function broadcast() {
    const {
      broadcast: { id },
    } = await goLive(key, mp3Stream({ seconds: 1 }));
    bodyOf(await owner.post(`/api/live/${id}/stop`));
    bodyOf(await owner.post(`/api/programs/${program.id}/live/allow`, { user_id: owner.id }));
    await site.worker.drain();
    return id;
  }
  const first = await broadcast();
  passTime(14 * MINUTE_MS);
  await broadcast();
  passTime(16 * MINUTE_MS);
  const third = await broadcast();

  expect(await inboxOf(bob)).toMatchObject(
    [third, first].map((id) => ({
      kind: 'live',
      broadcast: { id },
      path: `/programs/${program.id}`,
    })),
  );
});
