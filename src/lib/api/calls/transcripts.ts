import type { Transcript } from '../../../../api/episodes/transcripts/index.ts';
import { segment, type Client } from '../client.ts';

export type { Transcript };

const pathOf = (episodeId: string) => `/episodes/${segment(episodeId)}/transcript`;

export const transcriptsCalls = (client: Client) => ({
  get: (episodeId: string) => client.get<Transcript>(pathOf(episodeId)),
  upload: (episodeId: string, form: FormData) => client.post<Transcript>(pathOf(episodeId), form),
  remove: (episodeId: string) => client.delete(pathOf(episodeId)),
});
