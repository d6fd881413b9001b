import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';
import { sweepMedia } from './sweep.ts';

export const media: Feature = { name: 'Media', routes, jobs: [sweepMedia] };

export { AUDIO_TYPES, encodeAsset, sendAudio } from './assets.ts';
export {
  COVER_FILE,
  coverSchema,
  generateCover,
  keepCover,
  presentCover,
  saveCover,
  sendCover,
  type Cover,
} from './covers.ts';
export type { StorageUse } from './quota.ts';
export { sweepMedia };
export { attachUpload, finishUpload, type Upload } from './uploads.ts';
