import type { Transcript } from '../../../../api/episodes/transcripts/index.ts';
import { segment, type Client } from '../client.ts';

export type { Transcript };

export const transcriptsCalls = ({ get }: Client) => ({
  get: (episodeId: string) => get<Transcript>(`/episodes/${segment(episodeId)}/transcript`),
});
