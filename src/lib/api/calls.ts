import { accountCalls } from './calls/account.ts';
import { adminCalls } from './calls/admin.ts';
import { analyticsCalls } from './calls/analytics.ts';
import { chaptersCalls } from './calls/chapters.ts';
import { communityCalls } from './calls/community.ts';
import { dashboardCalls } from './calls/dashboard.ts';
import { embedsCalls } from './calls/embeds.ts';
import { episodesCalls } from './calls/episodes.ts';
import { feedsCalls } from './calls/feeds.ts';
import { listeningCalls } from './calls/listening.ts';
import { liveCalls } from './calls/live.ts';
import { moveInCalls } from './calls/move-in.ts';
import { moveOutCalls } from './calls/move-out.ts';
import { notificationsCalls } from './calls/notifications.ts';
import { operationsCalls } from './calls/operations.ts';
import { podcastsCalls } from './calls/podcasts.ts';
import { postsCalls } from './calls/posts.ts';
import { processingCalls } from './calls/processing.ts';
import { programsCalls } from './calls/programs.ts';
import { pushCalls } from './calls/push.ts';
import { recordingsCalls } from './calls/recordings.ts';
import { scheduleCalls } from './calls/schedule.ts';
import { searchCalls } from './calls/search.ts';
import { settingsCalls } from './calls/settings.ts';
import { teamsCalls } from './calls/teams.ts';
import { timelineCalls } from './calls/timeline.ts';
import { transcriptsCalls } from './calls/transcripts.ts';
import { uploadsCalls } from './calls/uploads.ts';
import { usersCalls } from './calls/users.ts';
import { createClient, type Transport } from './client.ts';
import type { Site } from './types.ts';

export function createApi(transport: Transport) {
  const client = createClient(transport);
  return {
    csrfToken: client.csrfToken,
    site: () => client.get<Site>('/site'),
    account: accountCalls(client),
    admin: adminCalls(client),
    analytics: analyticsCalls(client),
    chapters: chaptersCalls(client),
    community: communityCalls(client),
    dashboard: dashboardCalls(client),
    embeds: embedsCalls(client),
    episodes: episodesCalls(client),
    feeds: feedsCalls(client),
    listening: listeningCalls(client),
    live: liveCalls(client),
    moveIn: moveInCalls(client),
    moveOut: moveOutCalls(client),
    notifications: notificationsCalls(client),
    operations: operationsCalls(client),
    podcasts: podcastsCalls(client),
    posts: postsCalls(client),
    processing: processingCalls(client),
    programs: programsCalls(client),
    push: pushCalls(client),
    recordings: recordingsCalls(client),
    schedule: scheduleCalls(client),
    search: searchCalls(client),
    settings: settingsCalls(client),
    teams: teamsCalls(client),
    timeline: timelineCalls(client),
    transcripts: transcriptsCalls(client),
    uploads: uploadsCalls(client),
    users: usersCalls(client),
  };
}

export type Api = ReturnType<typeof createApi>;
