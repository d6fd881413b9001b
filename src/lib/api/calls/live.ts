import type {
  ControlRoom,
  OnAir,
  PastBroadcast,
  ServerStatus,
  StationProgram,
  StreamKey,
} from '../../../../api/live/index.ts';
import { segment, type Client } from '../client.ts';
import type { Page, PageQuery } from '../types.ts';

export type { Broadcast } from '../../../../api/live/index.ts';
export type { ControlRoom, OnAir, PastBroadcast, StationProgram };

export const liveCalls = ({ get, post, delete: remove }: Client) => ({
  onAir: () => get<OnAir>('/live'),
  history: (query: PageQuery & { program_id?: string }) =>
    get<Page<PastBroadcast>>('/live/history', query),
  serverStatus: () => get<ServerStatus>('/live/server-status'),
  setFallback: (fields: object) => post('/admin/station', fields),
  stationPrograms: async () =>
    (await get<{ data: StationProgram[] }>('/admin/station/programs')).data,
  setOnStation: (fields: object) => post('/admin/station/programs', fields),
  controlRoom: (programId: string) => get<ControlRoom>(`/programs/${segment(programId)}/live`),
  issueKey: (programId: string) => post<StreamKey>(`/programs/${segment(programId)}/stream-key`),
  revokeKey: (programId: string) => remove(`/programs/${segment(programId)}/stream-key`),
  stop: (broadcastId?: string) => post(`/live/${segment(broadcastId)}/stop`),
  allow: (programId: string, user_id?: string) =>
    post(`/programs/${segment(programId)}/live/allow`, { user_id }),
});
