import type { Platform } from '../platform/index.ts';
import { prepareAudio, UnusableAudioError } from './audio/index.ts';
import { convertibleFormatOf } from './audio/layout.ts';
import { hasFfmpeg, probeAudio } from './ffmpeg/index.ts';

const WITH_FFMPEG = "Or ask the site's admin to install ffmpeg, which converts such files.";

/** Checks an upload with our own readers, and with ffmpeg what they do not know. */
export async function examineUpload(platform: Platform, path: string, sparePath: string) {
  try {
    return { ...(await prepareAudio(path, sparePath)), hasVideo: false };
  } catch (error) {
    if (!(error instanceof UnusableAudioError && error.reason === 'unsupported')) throw error;
    const format = convertibleFormatOf(path);
    if (!format || error.message.includes('DRM')) throw error;
    if (!(await hasFfmpeg(platform.config))) {
      throw new UnusableAudioError('unsupported', `${error.message} ${WITH_FFMPEG}`);
    }
    return { format, path, warning: null, ...(await probeAudio(platform, { path, format })) };
  }
}
