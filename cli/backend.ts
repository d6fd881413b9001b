import { accounts, authenticate } from '../api/accounts/index.ts';
import { admin } from '../api/admin/index.ts';
import { createAnalytics } from '../api/analytics/index.ts';
import { audit } from '../api/audit/index.ts';
import { createCleanUp } from '../api/clean-up/index.ts';
import { community } from '../api/community/index.ts';
import { dashboard } from '../api/dashboard/index.ts';
import { embeds } from '../api/embeds/index.ts';
import { episodes } from '../api/episodes/index.ts';
import { createFeeds } from '../api/feeds/index.ts';
import { listening } from '../api/listening/index.ts';
import { createLive } from '../api/live/index.ts';
import { media } from '../api/media/index.ts';
import { createMonitoring } from '../api/monitoring/index.ts';
import { moveIn } from '../api/move-in/index.ts';
import { moveOut } from '../api/move-out/index.ts';
import { notifications } from '../api/notifications/index.ts';
import { offline } from '../api/offline/index.ts';
import { operations } from '../api/operations/index.ts';
import { personalData } from '../api/personal-data/index.ts';
import type { Config } from '../api/platform/config.ts';
import { createApp } from '../api/platform/http/app.ts';
import { openPlatform } from '../api/platform/index.ts';
import { createWorker } from '../api/platform/jobs/worker.ts';
import type { Log } from '../api/platform/log.ts';
import { sweepRateLimits } from '../api/platform/rate-limits.ts';
import { podcasts } from '../api/podcasts/index.ts';
import { posts } from '../api/posts/index.ts';
import { processing } from '../api/processing/index.ts';
import { programs } from '../api/programs/index.ts';
import { push } from '../api/push/index.ts';
import { recordings } from '../api/recordings/index.ts';
import { schedule } from '../api/schedule/index.ts';
import { search } from '../api/search/index.ts';
import { site } from '../api/site/index.ts';
import { teams } from '../api/teams/index.ts';
import { timeline } from '../api/timeline/index.ts';

/** Opens and migrates the data, and puts every feature's routes and jobs on top of it. */
export async function openBackend(config: Config, log: Log) {
  const platform = await openPlatform(config, log);
  const live = createLive(platform);
  const analytics = createAnalytics(platform);
  const monitoring = createMonitoring(platform);
  const features = [
    site,
    monitoring.feature,
    accounts,
    media,
    programs,
    teams,
    episodes,
    processing,
    schedule,
    recordings,
    live.feature,
    createFeeds(),
    podcasts,
    moveIn,
    moveOut,
    posts,
    community,
    timeline,
    notifications,
    push,
    listening,
    offline,
    search,
    embeds,
    analytics.feature,
    dashboard,
    personalData,
    admin,
    audit,
    operations,
  ];
  const inventory = features.flatMap((feature) => feature.shelves ?? []);
  features.push(createCleanUp(inventory));
  const jobs = [sweepRateLimits, ...features.flatMap((feature) => feature.jobs ?? [])];
  const worker = await createWorker(platform, jobs);

  return {
    platform,
    inventory,
    jobs,
    worker,
    live,
    analytics,
    monitoring,
    app: createApp(platform, features, authenticate).route('/', live.internalApp),
    async close() {
      await live.close();
      await analytics.close();
      await worker.stop();
      await platform.db.destroy();
    },
  };
}

export type Backend = Awaited<ReturnType<typeof openBackend>>;
