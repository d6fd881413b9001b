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
import { feedsCalls } from './calls/feeds.ts';
import { listeningCalls } from './calls/listening.ts';
import { pushCalls } from './calls/push.ts';
import { moveInCalls } from './calls/move-in.ts';
import { moveOutCalls } from './calls/move-out.ts';
import { podcastsCalls } from './calls/podcasts.ts';
import { transcriptsCalls } from './calls/transcripts.ts';
import { createClient, segment, type Transport } from './client.ts';
import type {
  Account,
  Episode,
  HandleCheck,
  Login,
  Page,
  Program,
  Site,
  StorageUse,
  Upload,
  User,
} from './types.ts';

interface PageQuery {
  limit?: number;
  cursor?: string;
}

type EpisodeQuery = PageQuery & {
  program_id?: string;
  user_id?: string;
  status?: Episode['status'];
};

export function createApi(transport: Transport) {
  const client = createClient(transport);
  const { csrfToken, get, post, delete: remove } = client;
  return {
    csrfToken,
    site: () => get<Site>('/site'),
    account: {
      current: () => get<Account>('/user'),
      setUp: (fields: object) => post<Login>('/setup', fields),
      register: (fields: object) => post<Account>('/register', fields),
      logIn: (fields: object) => post<Login>('/login', fields),
      logOut: () => post('/logout'),
      checkHandle: (user_id: string) => get<HandleCheck>('/users/check-userid', { user_id }),
      checkToken: async (purpose: 'setup' | 'register' | 'reset-password', token = '') =>
        (await post<{ valid: boolean }>('/tokens/check', { purpose, token })).valid,
      verifyEmail: (proof: { token?: string; code?: string }) => post<User>('/verify-email', proof),
      resendVerification: () => post('/resend-verification-email'),
      forgotPassword: (fields: object) => post('/forgot-password', fields),
      resetPassword: (fields: object) => post('/reset-password', fields),
      storage: () => get<StorageUse>('/user/storage'),
    },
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
    episodes: {
      list: (query: EpisodeQuery) => get<Page<Episode>>('/episodes', query),
      get: (id?: string) => get<Episode>(`/episodes/${segment(id)}`),
      moreFromProgram: (id: string, query: PageQuery) =>
        get<Page<Episode>>(`/episodes/${segment(id)}/latest`, query),
      moreFromSite: (id: string, query: PageQuery) =>
        get<Page<Episode>>(`/episodes/${segment(id)}/latest/net`, query),
      create: (fields: object) => post<Episode>('/episodes', fields),
      update: (fields: object) => post<Episode>('/episodes/update', fields),
      delete: (id: string) => post('/episodes/delete', { id }),
      previewNotes: async (description: string) =>
        (await post<{ description_html: string }>('/episodes/preview', { description }))
          .description_html,
    },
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
