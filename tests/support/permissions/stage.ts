// A site with one of everything. Rows that use something up make their own with a `new…`.
import { bodyOf, createEpisode, createProgram, joinTeam, openSite, picture } from '../api.ts';
import { mp3File } from '../audio.ts';
import { startFeedHost } from '../feed-host.ts';
import { comment, follow, like } from '../notifications.ts';
import { outsideShows } from './outside-shows.ts';

/** The title of all that is not public. */
export const UNRELEASED = 'Unreleased';

export const SCHEDULE = { time_zone: 'UTC', slots: [{ weekday: 5, start: '22:00', end: '23:00' }] };

/** A confined site may fetch from the stage's feed host, and from no other port. */
export async function openStage({ isConfined = false } = {}) {
  const feedHost = await startFeedHost();
  const FETCH_HOSTS = new URL(feedHost.origin)[isConfined ? 'host' : 'hostname'];
  const site = await openSite({ RATE_LIMITS: 'off', LIVE_PORT: '0', FETCH_HOSTS });
  await site.live.listen();
  await site.live.start();
  const [admin, owner, host, stranger, bystander] = [
    await site.admin(),
    await site.member('owen'),
    await site.member('hana'),
    await site.member('stan'),
    await site.member('bea'),
  ];
  const audio = await mp3File({ seconds: 1 });
  const image = await picture(8).png().toBuffer();

  let count = 0;
  const newHandle = () => `member${(count += 1)}`;
  const newMember = (options = {}) => site.member(newHandle(), options);
  const newEpisode = (fields = {}) =>
    createEpisode(owner, { program_id: program.id, audio, ...fields });
  const newPost = async (fields = {}) =>
    bodyOf(await owner.post('/api/posts', { title: 'Night notes', body: 'Hello', ...fields }));

  async function newProgram(fields = {}, by = owner) {
    const made = await createProgram(by, { kind: 'radio', ...fields });
    await joinTeam(by, made.id, host);
    return made;
  }

  async function newMemberAs(role: string) {
    const member = role === 'admin' ? await site.admin(newHandle()) : await newMember();
    if (role === 'host') await joinTeam(owner, program.id, member);
    if (role === 'owner') await newProgram({}, member);
    return member;
  }

  const program = await newProgram();
  const suspended = await newProgram({ title: UNRELEASED });
  const episode = await newEpisode();
  const draft = await newEpisode({ title: UNRELEASED, status: 'draft' });
  const suspendedEpisode = await newEpisode({ title: UNRELEASED, program_id: suspended.id });
  // So that every list has people in it, and something that it must leave out.
  for (const fan of [stranger, bystander]) {
    await follow(fan, 'user', owner);
    for (const { id } of [program, suspended]) await follow(fan, 'program', { id });
    for (const { id } of [episode, suspendedEpisode]) await like(fan, { id });
    await comment(fan, episode, 'Lovely.');
  }
  for (const { id } of [program, suspended]) {
    bodyOf(await owner.post(`/api/programs/${id}/schedule`, SCHEDULE));
  }
  bodyOf(await admin.post(`/api/admin/programs/${suspended.id}/status`, { status: 'suspended' }));

  return {
    ...{ site, admin, owner, host, stranger, bystander, audio, image, feedHost },
    ...{ program, suspended, episode, draft, suspendedEpisode, post: await newPost() },
    ...{ newHandle, newMember, newMemberAs, newProgram, newEpisode, newPost },
    ...outsideShows({ site, admin, owner, host, audio, feedHost }),
    /** The token in the newest mail to that address that has one. */
    mailedToken: async (address: string) =>
      (await site.outbox()).findLast(({ to, link }) => to === address && link).token,
  };
}

export type Stage = Awaited<ReturnType<typeof openStage>>;
