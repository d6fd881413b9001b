// Shows at another host, from a bare feed to one that is moving in.
import { bodyOf, joinTeam } from '../api.ts';
import { item, registerFeed, rss } from '../feed-host.ts';

export const FEED_OWNER = 'tides@example.org';

function once<Made>(make: () => Made) {
  let made: Made;
  return () => (made ??= make());
}

export function outsideShows({ site, admin, owner, host, audio, feedHost }) {
  let count = 0;
  const url = feedHost.serve('/pilot.mp3', audio);
  const transcript = feedHost.serve('/pilot.vtt', 'WEBVTT\n\n00:00.000 --> 00:01.000\nHello.');
  const items = [item({ url, tags: `<podcast:transcript url="${transcript}" type="text/vtt"/>` })];

  function publish(path: string, code = '') {
    const tags = `<itunes:owner><itunes:email>${FEED_OWNER}</itunes:email></itunes:owner>
      <copyright>${code}</copyright>`;
    return feedHost.serve(path, rss({ items, tags }));
  }

  const newFeed = () => publish(`/${(count += 1)}.xml`);
  const newListing = () => registerFeed(admin, newFeed());

  /** The owner's, with its code already in the feed. */
  async function newClaim() {
    const feed_url = newFeed();
    const claim = bodyOf(await owner.post('/api/podcast-claims', { feed_url }));
    publish(new URL(feed_url).pathname, claim.code);
    return claim;
  }

  async function newMirror() {
    const { id } = await newListing();
    const ownership = { program_id: id, user_id: owner.id, role: 'owner' };
    await site.db.insertInto('program_members').values(ownership).execute();
    await joinTeam(owner, id, host);
    return { id };
  }

  async function newMove() {
    const { id } = await newMirror();
    bodyOf(await owner.post(`/api/programs/${id}/move-in`));
    return { id };
  }

  const shared = { mirror: once(newMirror), move: once(newMove) };
  return { newFeed, newListing, newClaim, newMirror, newMove, ...shared };
}
