import type { CleanUpState } from '../../../../api/clean-up/index.ts';
import type {
  FailedJob,
  JobQueue,
  SiteSettings,
  SiteStorage,
  SystemState,
} from '../../../../api/operations/index.ts';
import type { SiteText } from '../../../../api/site/index.ts';
import { segment, type Client } from '../client.ts';

export type { CleanUpState, FailedJob, JobQueue, SiteSettings, SiteStorage, SystemState };

export const operationsCalls = ({ get, post, delete: remove }: Client) => ({
  settings: () => get<SiteSettings>('/admin/settings'),
  changeSettings: (fields: object) => post<SiteSettings>('/admin/settings', fields),
  text: async (name: string) => (await get<SiteText>(`/site/texts/${segment(name)}`)).text,
  changeText: (name: string, markdown: string) =>
    post(`/admin/texts/${segment(name)}`, { markdown }),
  restoreText: (name: string) => remove(`/admin/texts/${segment(name)}`),
  invite: () => post<{ url: string }>('/admin/invitations'),
  revokeInvitations: () => remove('/admin/invitations'),
  system: () => get<SystemState>('/admin/system'),
  storage: () => get<SiteStorage>('/admin/storage'),
  cleanUp: () => get<CleanUpState>('/admin/clean-up'),
  emptyTrash: () => remove('/admin/trash'),
  jobs: () => get<JobQueue>('/admin/jobs'),
  retryJob: (id: string) => post(`/admin/jobs/${segment(id)}/retry`),
  retryAllJobs: () => post('/admin/jobs/retry'),
  discardJob: (id: string) => remove(`/admin/jobs/${segment(id)}`),
});
