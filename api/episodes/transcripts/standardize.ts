// Makes an uploaded file fit for the feed: podcast apps are far stricter than our readers.
import { hasCaptions } from './captions.ts';
import { decodeText } from './decode.ts';
import { readJson } from './json.ts';
import { toParagraphs } from './paragraphs.ts';
import { DOCUMENT, fragmentsOf, JSON_START } from './read.ts';
import { writeJson, type Written } from './write.ts';

export type Standardized = Written | { fault: string };

const FORMATS = 'Upload WebVTT, SRT or Podcasting 2.0 JSON.';
const TIMING_LINE = /^.*\d\s*-->\s*\d.*$/gm;

const withDecimal = (text: string, mark: string) =>
  `${text.replace(TIMING_LINE, (line) => line.replace(/(?<=:\d\d)[.,](?=\d)/g, mark))}\n`;

export function standardize(bytes: Uint8Array, language: string): Standardized {
  if (bytes.length === 0) return { fault: `This file is empty. ${FORMATS}` };
  const text = decodeText(bytes, language);
  if (!text || DOCUMENT.test(text)) return { fault: `This is not a text file. ${FORMATS}` };

  const isJson = JSON_START.test(text);
  const { cues } = toParagraphs(fragmentsOf(text, 'other'));
  if (cues.length === 0) {
    const cause = isJson
      ? 'This JSON is damaged, or has no "segments" with words in them.'
      : 'This file has no words in it.';
    return { fault: `${cause} ${FORMATS}` };
  }
  if (cues.every((cue) => cue.start_seconds === null) || !(isJson || hasCaptions(text))) {
    return { fault: `This file does not say when each line starts and ends. ${FORMATS}` };
  }

  if (isJson) return writeJson([...readJson(text)]);
  return /^WEBVTT/i.test(text)
    ? { contentType: 'text/vtt', text: withDecimal(`WEBVTT${text.slice(6)}`, '.') }
    : { contentType: 'application/x-subrip', text: withDecimal(text, ',') };
}
