import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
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

const formatOf = ({ content_type }: EpisodeFile) =>
  TYPES.find(([pattern]) => pattern.test(content_type))?.[1] ?? 'other';

const tongueOf = (language: string) => language.toLowerCase().replace(/-.*/, '');

/** The program's own language comes before any translation, and then the format decides. */
function bestFirst(files: EpisodeFile[], language: string) {
  const rank = (file: EpisodeFile) =>
    (tongueOf(file.language ?? language) === tongueOf(language) ? 0 : FORMATS.length) +
    FORMATS.indexOf(formatOf(file));
  return files.toSorted((a, b) => rank(a) - rank(b));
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

  for (const file of copied) {
    const language = file.language ?? program.language;
    const label = { format: formatOf(file), language };
    const reading = await readStored(platform.storage, file.id, label);
    if (reading.cues.length > 0) return { state: 'ready', language, ...reading, files };
  }
  const absence = copied.length < files.length ? 'waiting' : 'unreadable';
  const state = files.length > 0 ? absence : 'none';
  return { state, language: program.language, cues: [], is_shortened: false, files };
}
