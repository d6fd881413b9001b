import type { Feature } from '../platform/http/route.ts';
import { recurringJob } from '../platform/jobs/job.ts';
import { DAY_MS } from '../platform/units.ts';
import { sendClaimLink } from './claims/mail.ts';
import { claimRoutes } from './claims/routes.ts';
import { runImport } from './imports.ts';
import { copyDueExtras } from './mirror/extras-job.ts';
import { refreshDue } from './mirror/refresh.ts';
import { routes } from './routes.ts';

const sweep = recurringJob('podcasts.sweep', DAY_MS, async ({ db }) => {
  const now = Date.now();
  await db.deleteFrom('podcast_claims').where('expires_at', '<', now).execute();
  await db
    .deleteFrom('podcast_imports')
    .where('created_at', '<', now - 30 * DAY_MS)
    .execute();
});

export const podcasts: Feature = {
  name: 'Podcasts',
  routes: [...routes, ...claimRoutes],
  jobs: [refreshDue, copyDueExtras, runImport, sendClaimLink, sweep],
};

export { feedAddress, namesFeed } from './addresses.ts';
export { fetchFeed, isFeedFault, OwnFeedError, type FeedPage } from './fetching/fetch-feed.ts';
export { walkFeed } from './fetching/walk.ts';
export { createMatcher } from './matching.ts';
export { copyExtras } from './mirror/extras.ts';
export { episodeCount } from './mirror/outcome.ts';
export { refreshPodcast, stopMirroring } from './mirror/refresh.ts';
export { findSource, getPodcast, isProofOutdated } from './queries.ts';
export type { FeedChannel } from './reader/feed.ts';
export { podcastSchema } from './schemas.ts';
export type { Claim, ClaimOffer, FeedPreview, Podcast, PodcastImport } from './schemas.ts';
