import { bodyOf, openSite, passTime } from './api.ts';
import { registerFeed, rss, startFeedHost } from './feed-host.ts';

/** A site with an admin, and another host whose feed is at /feed.xml. */
export async function openPodcastSite() {
  const [site, host] = await Promise.all([openSite(), startFeedHost()]);
  const admin = await site.admin();
  const publish = (feed = {}, headers = {}) => host.serve('/feed.xml', rss(feed), headers);
  return {
    site,
    host,
    admin,
    publish,
    list: (feed = {}, headers = {}) => registerFeed(admin, publish(feed, headers)),
    refresh: async ({ id }) => bodyOf(await admin.post(`/api/podcasts/${id}/refresh`)),

    /** Lets the background work of that much later run, and gives the podcast as it is then. */
    async after(minutes: number, { id }) {
      passTime(minutes * 60_000);
      await site.worker.drain();
      return bodyOf(await admin.get(`/api/podcasts/${id}`));
    },
  };
}
