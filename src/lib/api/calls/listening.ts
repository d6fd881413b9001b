import type {
  BriefEpisode,
  Listening,
  ListeningChanges,
  Position,
} from '../../../../api/listening/index.ts';
import type { Client } from '../client.ts';

export type { BriefEpisode, Listening, ListeningChanges, Position };

export const listeningCalls = ({ get, post }: Client) => ({
  get: (since?: string) => get<Listening>('/listening', { since }),
  save: async (changes: ListeningChanges) =>
    (await post<{ positions: Position[] }>('/listening', changes)).positions,
  unfinished: async () => (await get<{ data: BriefEpisode[] }>('/listening/unfinished')).data,
});
