import type { Schedule, Show, Slot } from '../../../../api/schedule/index.ts';
import { segment, type Client } from '../client.ts';

export type { Schedule, Show, Slot };

export const scheduleCalls = ({ get, post }: Client) => ({
  upcoming: async (query: { program_id?: string; limit: number }) =>
    (await get<{ data: Show[] }>('/schedule', query)).data,
  get: (programId: string) => get<Schedule>(`/programs/${segment(programId)}/schedule`),
  set: (programId: string, fields: { time_zone: string; slots: Slot[] }) =>
    post<Schedule>(`/programs/${segment(programId)}/schedule`, fields),
});
