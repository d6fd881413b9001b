import type { AudioAsset } from '../media/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import type { Conversion } from './conversion.ts';
import type { RecordingSettings } from './schemas.ts';

const MIN_SECONDS_TO_PUBLISH = 30;

type Ending = Tables['recordings']['ending'];

const EARLY_ENDINGS: Partial<Record<NonNullable<Ending>, string>> = {
  crash: 'the server went down',
  'disk-full': "the server's disk was full",
  'disk-slow': "the server's disk could not keep up",
  'unsteady-format': 'the stream kept changing its format',
  'turned-off': 'recording was turned off',
  fault: 'the server had a fault',
};

const NO_FFMPEG = { missing: 'this server has no ffmpeg', failed: 'ffmpeg failed' };

/** Not stored with the other reasons, since it ends when the episode is converted. */
export const OPUS_NOTE =
  'It was sent as Opus, and this server has no working ffmpeg to convert it. It plays here in ' +
  'most browsers, but podcast apps do not get it. Once the admin has installed ffmpeg, it is converted.';

interface Facts {
  audio: AudioAsset;
  conversion: Conversion;
  mode: RecordingSettings['mode'];
  ending: Ending;
  endReason: Tables['broadcasts']['end_reason'] | undefined;
}

/** Why someone should listen to a recording before it goes out, in sentences for the team. */
export function reasonsToHold({ audio, conversion, mode, ending, endReason }: Facts): string[] {
  const cause = NO_FFMPEG[conversion.ffmpeg ?? 'failed'];
  const wasShutDown = ending === 'finished' && endReason === 'shutdown';
  const earlyEnding = wasShutDown ? 'the server was shut down' : ending && EARLY_ENDINGS[ending];
  const isAutomatic = mode === 'publish';
  return [
    earlyEnding && `This recording ends early, because ${earlyEnding}.`,
    conversion.pieces.length > 1 &&
      `The stream changed its format, and the parts could not be joined because ${cause}.`,
    isAutomatic &&
      (endReason === 'stopped' || endReason === 'refused') &&
      'It was not published by itself, because the broadcast was stopped.',
    isAutomatic &&
      audio.duration_seconds < MIN_SECONDS_TO_PUBLISH &&
      `It was not published by itself, because it is shorter than ${MIN_SECONDS_TO_PUBLISH} seconds.`,
  ].filter((reason) => typeof reason === 'string');
}
