import type { Feature } from '../platform/http/route.ts';
import { pictureRoute } from './pictures.ts';
import { routes } from './routes.ts';
import { shelves } from './shelves.ts';
import { sweepMedia } from './sweep.ts';

export const media: Feature = {
  name: 'Media',
  routes: [...routes, pictureRoute],
  jobs: [sweepMedia],
  shelves,
};

export { finishUpload } from './accepting.ts';
export {
  audioKey,
  encodeAsset,
  redirectToAudio,
  removeAsset,
  sendAudio,
  storeAsset,
  type AudioAsset,
  type AudioFile,
} from './assets.ts';
export { identify } from './audio/identify.ts';
export { encodeMp3, prepareAudio, remuxStream, UnusableAudioError } from './audio/index.ts';
export { InputFile } from './audio/input-file.ts';
export { convertibleFormatOf, headerBytesOf } from './audio/layout.ts';
export {
  COVER_FILE,
  coverKey,
  coverSchema,
  generateCover,
  keepCover,
  presentCover,
  saveCover,
  sendCover,
  type Cover,
} from './covers.ts';
export { episodeFileKey, storeEpisodeFile } from './episode-files.ts';
export {
  convertStreams,
  FfmpegError,
  hasFfmpeg,
  inspectFfmpeg,
  measureSound,
  writeDataSaver,
  writeEmbeddedPicture,
  writeMp3,
  type Sound,
  type StreamFile,
} from './ffmpeg/index.ts';
export { AUDIO_TYPES, suitsFeeds } from './formats.ts';
export {
  AVATAR_FILE,
  keepPicture,
  largestPictureKey,
  PICTURE_FILE,
  pictureSizes,
  savePicture,
} from './pictures.ts';
export { loadSharp } from './load-sharp.ts';
export { MAX_PICTURE_BYTES, renderPicture } from './picture-input.ts';
export { plainJpeg } from './plain-picture.ts';
export { biggestMembers, storageUse, type StorageUse } from './quota.ts';
export { releaseEpisodeFiles } from './release-files.ts';
export { sweepMedia };
export { trashEpisodeMedia } from './trash-episodes.ts';
export type { Upload } from './upload-schema.ts';
export { attachUpload, AUDIO_FILE } from './uploads.ts';
