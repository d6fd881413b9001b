import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
import type { Storage } from '../../platform/storage/index.ts';
import { fileUrlOf, listEpisodeFiles, type EpisodeFile } from '../files.ts';
import { getEpisode } from '../queries.ts';
import { FORMATS, type Format, type Transcript } from './schemas.ts';
import { readStored } from './stored.ts';

const TYPES: [RegExp, Format][] = [
  [/vtt/, 'vtt'],
  [/json/, 'json'],
  [/srt|subrip/, 'srt'],
  [/html/, 'html'],
  [/plain/, 'text'],
];

export const formatOf = ({ content_type }: EpisodeFile) =>
  TYPES.find(([pattern]) => pattern.test(content_type))?.[1] ?? 'other';

const tongueOf = (language: string) => language.toLowerCase().replace(/-.*/, '');

/** The program's own language comes before any translation, and then the format decides. */
function bestFirst(files: EpisodeFile[], language: string) {
  const rank = (file: EpisodeFile) =>
    (tongueOf(file.language ?? language) === tongueOf(language) ? 0 : FORMATS.length) +
    FORMATS.indexOf(formatOf(file));
  return files.toSorted((a, b) => rank(a) - rank(b));
}

/** The best of an episode's files that holds a transcript. */
export async function readBestFile(
  storage: Storage,
  files: EpisodeFile[],
  programLanguage: string,
) {
  for (const file of bestFirst(files, programLanguage)) {
    if (file.size_bytes === null) continue;
    const language = file.language ?? programLanguage;
    const reading = await readStored(storage, file.id, { format: formatOf(file), language });
    if (reading.cues.length > 0) return { file, language, reading };
  }
  return undefined;
}

export async function getTranscript(
  platform: Platform,
  viewer: Viewer | null,
  episodeId: string,
): Promise<Transcript> {
  const { program } = await getEpisode(platform, viewer, episodeId);
  const listed = await listEpisodeFiles(platform.db, { episodeId }, 'transcript');
  const ranked = bestFirst(listed, program.language);
  const copied = ranked.filter(({ size_bytes }) => size_bytes !== null);
  const files = ranked.map((file) => ({
    url: fileUrlOf(platform.config.siteUrl, file),
    format: formatOf(file),
    language: file.language,
    is_copied: copied.includes(file),
  }));

  const best = await readBestFile(platform.storage, listed, program.language);
  if (best) {
    const { cues, is_shortened } = best.reading;
    return { state: 'ready', language: best.language, cues, is_shortened, files };
  }
  const absence = copied.length < files.length ? 'waiting' : 'unreadable';
  const state = files.length > 0 ? absence : 'none';
  return { state, language: program.language, cues: [], is_shortened: false, files };
}
