import type { Feature } from '../platform/http/route.ts';
import { catchUp } from './catch-up.ts';
import { processAudio } from './jobs.ts';
import { settingsRoutes } from './settings.ts';

export const processing: Feature = {
  name: 'Processing',
  routes: settingsRoutes,
  jobs: [processAudio, catchUp],
};

export { forgetAudio } from './catch-up.ts';
export { findTranscriptCut, transcriptCutting } from './marks/index.ts';
export { failedProcessing, getPeaks, getProcessing } from './queries.ts';
export { editAudio, replaceAudio, restoreAudio, retryAudio, startProcessing } from './requests.ts';
export {
  audioChangesSchema,
  peaksSchema,
  processingSchema,
  type AudioProcessing,
  type AudioSettings,
} from './schemas.ts';
