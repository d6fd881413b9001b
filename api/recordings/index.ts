import type { Feature } from '../platform/http/route.ts';
import { expireRecordings } from './expiry.ts';
import { processRecording } from './processing.ts';
import { recoverRecordings } from './recovery.ts';
import { routes } from './routes.ts';
import { shelf } from './shelf.ts';

export const recordings: Feature = {
  name: 'Recordings',
  routes,
  jobs: [processRecording, recoverRecordings, expireRecordings],
  shelves: [shelf],
};

export { episodesOfBroadcasts } from './queries.ts';
export { startRecording, type Recorder } from './recorder.ts';
export { startShipping } from './shipping.ts';
export type { EpisodeRecording, RecordingSettings, RecordingStatus } from './schemas.ts';
