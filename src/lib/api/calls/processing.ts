import type { AudioProcessing, AudioSettings } from '../../../../api/processing/index.ts';
import { segment, type Client } from '../client.ts';

export type { AudioProcessing };

const pathOf = (episodeId: string) => `/episodes/${segment(episodeId)}/processing`;

export const processingCalls = ({ get, post }: Client) => ({
  get: (episodeId: string) => get<AudioProcessing>(pathOf(episodeId)),
  edit: (episodeId: string, fields: object) => post<AudioProcessing>(pathOf(episodeId), fields),
  replace: (episodeId: string, upload_id: string) =>
    post<AudioProcessing>(`${pathOf(episodeId)}/replace`, { upload_id }),
  restore: (episodeId: string, original_id: string) =>
    post<AudioProcessing>(`${pathOf(episodeId)}/restore`, { original_id }),
  retry: (episodeId: string) => post<AudioProcessing>(`${pathOf(episodeId)}/retry`),
  /** Takes an episode's `waveform_url`, and asks this origin for it whatever `SITE_URL` says. */
  peaks: async (url: string) =>
    (await get<{ peaks: number[] }>(url.slice(url.lastIndexOf('/episodes/')))).peaks,
  settings: (programId: string) => get<AudioSettings>(`/programs/${segment(programId)}/sound`),
  changeSettings: (programId: string, fields: object) =>
    post<AudioSettings>(`/programs/${segment(programId)}/sound`, fields),
});
