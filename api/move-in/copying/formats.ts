// Types a downloaded file by its content. It is kinder than the check of an upload: listeners
// have been getting this very file, so a flaw is no reason to lose it.
import {
  convertibleFormatOf,
  identify,
  InputFile,
  prepareAudio,
  UnusableAudioError,
  type AudioFile,
} from '../../media/index.ts';
import type { Scratch } from '../../platform/scratch.ts';
import { repackAac } from './raw-aac.ts';

export interface Examined extends AudioFile {
  note: string | null;
}

const AS_MP3 = 'The original is kept, and listeners get an MP3 of it.';
const NOTES = {
  mp3: null,
  m4a: null,
  wav: `This file is WAV. ${AS_MP3}`,
  ogg: `This file is Ogg. ${AS_MP3}`,
  flac: `This file is FLAC. ${AS_MP3}`,
  aiff: `This file is AIFF. ${AS_MP3}`,
  webm: `This file is WebM. ${AS_MP3}`,
  mkv: `This file is Matroska. ${AS_MP3}`,
  aac: 'This file is raw AAC. Its sound is kept unchanged, in an M4A file.',
};

/** The rest of the message tells an uploader what to do. */
export const causeOf = ({ message }: UnusableAudioError) => message.replace(/(?<=\.) .*/s, '');

function formatOf(path: string) {
  const other = convertibleFormatOf(path);
  if (other && other !== 'mp4') return other;
  const file = new InputFile(path);
  try {
    return identify(file);
  } finally {
    file.close();
  }
}

async function guessSeconds(path: string) {
  const { parseFile } = await import('music-metadata');
  const metadata = await parseFile(path, { skipCovers: true }).catch(() => undefined);
  const seconds = metadata?.format.duration ?? 0;
  return Number.isFinite(seconds) ? seconds : 0;
}

/** May write `sparePath`. Rejects with an UnusableAudioError if there is nothing to keep. */
export async function examine(
  scratch: Scratch,
  path: string,
  sparePath: string,
  statedSeconds: number | null,
): Promise<Examined> {
  const format = formatOf(path);
  const note = NOTES[format];
  if (format === 'aac') return { ...(await repackAac(scratch, path, sparePath)), note };
  const unmeasured = async () => statedSeconds ?? (await guessSeconds(path));
  if (!['mp3', 'm4a', 'wav'].includes(format))
    return { path, format, durationSeconds: await unmeasured(), note };
  try {
    const { durationSeconds } = await prepareAudio(path, sparePath);
    return { path, format, durationSeconds, note };
  } catch (error) {
    if (!(error instanceof UnusableAudioError)) throw error;
    if (error.reason === 'empty' || error.reason === 'not-audio') throw error;
    const flaw = causeOf(error).replace(', which cannot be published', '');
    const kept = `${flaw} It is kept just as the old host serves it.`;
    return { path, format, durationSeconds: await unmeasured(), note: kept };
  }
}
