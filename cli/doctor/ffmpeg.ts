import { inspectFfmpeg } from '../../api/media/index.ts';
import { codeOf } from '../../api/platform/cause.ts';
import type { Config, Settings } from '../../api/platform/config.ts';
import { fault, ok, warning, type Findings } from './finding.ts';

const INSTALL = "Install a full build of ffmpeg, such as your system's, or set FFMPEG_PATH to one.";

export async function* checkFfmpeg(config: Config, { FFMPEG_PATH }: Settings): Findings {
  try {
    const { version, missing } = await inspectFfmpeg(config);
    if (!version) yield fault(`"${config.ffmpegPath}" is not ffmpeg.`, INSTALL);
    else if (missing.length > 0)
      yield fault(`ffmpeg ${version} lacks ${missing.join(', ')}.`, INSTALL);
    else yield ok(`ffmpeg ${version} has every encoder and filter that is needed.`);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT')
      yield fault(`"${config.ffmpegPath}" does not run as ffmpeg.`, INSTALL);
    else if (FFMPEG_PATH)
      yield fault(`There is no program at FFMPEG_PATH, "${FFMPEG_PATH}".`, INSTALL);
    else
      yield warning(
        'There is no ffmpeg, so no levelling, trims, data saver or extra formats.',
        INSTALL,
      );
  }
}
