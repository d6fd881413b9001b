import { accountCalls } from './calls/account.ts';
import { adminCalls } from './calls/admin.ts';
import { analyticsCalls } from './calls/analytics.ts';
import { chaptersCalls } from './calls/chapters.ts';
import { dashboardCalls } from './calls/dashboard.ts';
import { operationsCalls } from './calls/operations.ts';
import { processingCalls } from './calls/processing.ts';
import { teamsCalls } from './calls/teams.ts';
import { scheduleCalls } from './calls/schedule.ts';
import { liveCalls } from './calls/live.ts';
import { recordingsCalls } from './calls/recordings.ts';
import { communityCalls } from './calls/community.ts';
import { notificationsCalls } from './calls/notifications.ts';
import { postsCalls } from './calls/posts.ts';
import { searchCalls } from './calls/search.ts';
import { settingsCalls } from './calls/settings.ts';
import { timelineCalls } from './calls/timeline.ts';
import { embedsCalls } from './calls/embeds.ts';
import { episodesCalls } from './calls/episodes.ts';
import { feedsCalls } from './calls/feeds.ts';
import { listeningCalls } from './calls/listening.ts';
import { pushCalls } from './calls/push.ts';
import { moveInCalls } from './calls/move-in.ts';
import { moveOutCalls } from './calls/move-out.ts';
import { podcastsCalls } from './calls/podcasts.ts';
import { transcriptsCalls } from './calls/transcripts.ts';
import { createClient, segment, type Transport } from './client.ts';
import type { Page, PageQuery, Program, Site, Upload, User } from './types.ts';

export function createApi(transport: Transport) {
  const client = createClient(transport);
  const { csrfToken, get, post, delete: remove } = client;
  return {
    csrfToken,
    site: () => get<Site>('/site'),
    account: accountCalls(client),
    users: {
      list: (query: PageQuery) => get<Page<User>>('/users', query),
      get: (id?: string) => get<User>(`/users/${segment(id)}`),
    },
    programs: {
      list: (query: PageQuery) => get<Page<Program>>('/programs', query),
      ofMember: (query: PageQuery & { user_id?: string }) =>
        get<Page<Program>>('/user/programs', query),
      get: (id?: string) => get<Program>(`/programs/${segment(id)}`),
      genres: async () => (await get<{ data: string[] }>('/genres')).data,
      create: (fields: object) => post<Program>('/programs', fields),
      update: (fields: object) => post<Program>('/programs/update', fields),
      delete: (id: string) => post('/programs/delete', { id }),
    },
    episodes: episodesCalls(client),
    teams: teamsCalls(client),
    schedule: scheduleCalls(client),
    live: liveCalls(client),
    recordings: recordingsCalls(client),
    transcripts: transcriptsCalls(client),
    embeds: embedsCalls(client),
    feeds: feedsCalls(client),
    podcasts: podcastsCalls(client),
    moveIn: moveInCalls(client),
    moveOut: moveOutCalls(client),
    community: communityCalls(client),
    posts: postsCalls(client),
    timeline: timelineCalls(client),
    notifications: notificationsCalls(client),
    push: pushCalls(client),
    listening: listeningCalls(client),
    search: searchCalls(client),
    settings: settingsCalls(client),
    processing: processingCalls(client),
    chapters: chaptersCalls(client),
    analytics: analyticsCalls(client),
    dashboard: dashboardCalls(client),
    admin: adminCalls(client),
    operations: operationsCalls(client),
    uploads: {
      formats: async () => (await get<{ data: string[] }>('/uploads/formats')).data,
      finish: (id: string) => post<Upload>(`/uploads/resumable/${segment(id)}/finish`),
      cancel: (id: string) => remove(`/uploads/${segment(id)}`),
    },
  };
}

export type Api = ReturnType<typeof createApi>;
