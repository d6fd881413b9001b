// A site on which every list has at least so many rows, each with people and programs of its own.
import { newId } from '../../api/platform/ids.ts';
import { bodyOf, createEpisode, createProgram, joinTeam, openSite } from './api.ts';
import { mp3File } from './audio.ts';
import { registerFeed, rss, startFeedHost } from './feed-host.ts';
import { block, comment, follow, like } from './notifications.ts';

const SCHEDULE = { time_zone: 'UTC', slots: [{ weekday: 5, start: '22:00', end: '23:00' }] };

const endedBroadcast = (program_id: string, host_id: string) =>
  ({
    ...{ id: newId(), program_id, host_id, title: 'Tide', source: 'encoder', codec: 'mp3' },
    ...{ state: 'ended', end_reason: 'finished', started_at: Date.now(), seen_at: Date.now() },
  }) as const;

/** `me` is an admin, on every team, who follows and likes everything. All is about a "tide". */
export async function openCrowdedSite(rows: number) {
  const [site, feedHost] = await Promise.all([openSite({ RATE_LIMITS: 'off' }), startFeedHost()]);
  const me = await site.admin();
  const audio = await mp3File({ seconds: 1 });
  const program = await createProgram(me);
  const episode = await createEpisode(me, { program_id: program.id, audio });

  for (let index = 0; index < rows; index += 1) {
    const member = await site.member(`member${index}`);
    const theirs = await createProgram(member, { title: 'Tides', kind: 'radio' });
    await joinTeam(member, theirs.id, me);
    bodyOf(await member.post(`/api/programs/${theirs.id}/schedule`, SCHEDULE));
    await site.db.insertInto('broadcasts').values(endedBroadcast(theirs.id, member.id)).execute();
    await follow(me, 'program', theirs);
    await follow(me, 'user', member);
    const fields = { program_id: theirs.id, title: 'Tide', audio };
    await like(me, await createEpisode(member, fields));
    await createEpisode(me, { ...fields, program_id: program.id });
    const post = bodyOf(await member.post('/api/posts', { title: 'Tide', body: 'Hello' }));
    bodyOf(await me.post('/api/posts', { title: 'Tide', body: 'Hello' }));

    await follow(member, 'program', program);
    await follow(member, 'user', me);
    await like(member, episode);
    await comment(me, episode, 'Thank you.', (await comment(member, episode, 'Lovely.')).id);
    const complaint = { target_type: 'post', target_id: post.id, reason: 'spam' };
    bodyOf(await me.post('/api/reports', complaint));

    const pest = await site.member(`pest${index}`);
    await block(me, 'user', pest);
    bodyOf(await me.post(`/api/admin/users/${pest.id}`, { email_verified: false }));
    await registerFeed(me, feedHost.serve(`/${index}.xml`, rss({ title: `Show ${index}` })));
  }
  await site.worker.drain();
  return { site, me, program, episode };
}
