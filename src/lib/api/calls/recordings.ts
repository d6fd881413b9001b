import type {
  EpisodeRecording,
  RecordingSettings,
  RecordingStatus,
} from '../../../../api/recordings/index.ts';
import { segment, type Client } from '../client.ts';

export type { RecordingSettings };

export const recordingsCalls = ({ get, post }: Client) => ({
  settings: (programId: string) =>
    get<RecordingSettings>(`/programs/${segment(programId)}/recording`),
  changeSettings: (programId: string, fields: object) =>
    post<RecordingSettings>(`/programs/${segment(programId)}/recording`, fields),
  status: (programId: string) =>
    get<RecordingStatus>(`/programs/${segment(programId)}/recording/status`),
  ofEpisode: (episodeId: string) =>
    get<EpisodeRecording>(`/episodes/${segment(episodeId)}/recording`),
});
