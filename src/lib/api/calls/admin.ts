import type {
  GenreShare,
  ManagedProgram,
  ManagedUser,
  MemberLink,
  QueuedReport,
  SiteTotals,
  UserTrend,
} from '../../../../api/admin/index.ts';
import type { AuditEntry } from '../../../../api/audit/index.ts';
import type { DeletionPlan } from '../../../../api/personal-data/index.ts';
import { segment, type Client } from '../client.ts';
import type { Account, Page, Program, TablePage } from '../types.ts';

export type {
  AuditEntry,
  DeletionPlan,
  ManagedProgram,
  ManagedUser,
  MemberLink,
  QueuedReport,
  SiteTotals,
};

const OVERVIEW = '/analytics/dashboard';
const userPath = (id: string) => `/admin/users/${segment(id)}`;

export const adminCalls = ({ get, post, delete: remove }: Client) => ({
  totals: () => get<SiteTotals>(`${OVERVIEW}/stats`),
  recentUsers: (limit: number) => get<Page<ManagedUser>>(`${OVERVIEW}/recent-users`, { limit }),
  recentPrograms: (limit: number) =>
    get<Page<ManagedProgram>>(`${OVERVIEW}/recent-programs`, { limit }),
  userTrend: (period: string) => get<UserTrend>(`${OVERVIEW}/user-trend`, { period }),
  genres: () => get<{ data: GenreShare[] }>(`${OVERVIEW}/genre-distribution`),

  users: (query: object) => get<TablePage<ManagedUser>>('/admin/users', query),
  updateUser: (id: string, changes: object) => post<Account>(userPath(id), changes),
  makeLink: (id: string, purpose: string) => post<MemberLink>(`${userPath(id)}/link`, { purpose }),
  planDeletion: (id: string) => get<DeletionPlan>(`${userPath(id)}/deletion`),
  deleteUser: (id: string, reason: string) =>
    remove(`${userPath(id)}?${new URLSearchParams({ reason })}`),

  programs: (query: object) => get<TablePage<ManagedProgram>>('/admin/programs', query),
  setProgramStatus: (id: string, fields: object) =>
    post<Program>(`/admin/programs/${segment(id)}/status`, fields),

  reports: (query: object) => get<Page<QueuedReport>>('/admin/reports', query),
  dismissReport: (id?: string) => post(`/admin/reports/${segment(id)}/close`),
  upholdReport: (id: string | undefined, decision: object) =>
    post(`/admin/reports/${segment(id)}/uphold`, decision),

  audit: (query: object) => get<TablePage<AuditEntry>>('/admin/audit', query),
});
