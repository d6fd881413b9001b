import type { Api } from '../api/calls.ts';

const TIMELINE_ITEMS = 6;
const LATEST_EPISODES = 9;

/** The parts of the home page, with nothing in two of them. */
export async function loadHome(api: Api, isMember: boolean) {
  const [timeline, announcements, episodes, programs] = await Promise.all([
    // With some to spare for those that the page shows elsewhere.
    isMember ? api.timeline.list({ limit: 2 * TIMELINE_ITEMS }) : undefined,
    api.posts.list({ role: 'admin', limit: 1 }),
    api.episodes.list({ limit: LATEST_EPISODES + (isMember ? TIMELINE_ITEMS : 0) }),
    api.programs.list({ limit: 6 }),
  ]);
  const [announcement] = announcements.data;
  // Every live show is in the on-air strip.
  const followed = (timeline?.data ?? [])
    .filter(({ type, id }) => type !== 'broadcast' && id !== announcement?.id)
    .slice(0, TIMELINE_ITEMS);
  const others = episodes.data.filter(({ id }) => !followed.some((item) => item.id === id));
  const featured = followed.length === 0 ? others[0] : undefined;

  return {
    followsNothing: timeline?.follows_nothing ?? false,
    followed,
    featured,
    announcement,
    latest: others.slice(featured ? 1 : 0).slice(0, LATEST_EPISODES - 1),
    programs: programs.data,
  };
}
