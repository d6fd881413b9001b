// Makes an uploaded file fit for the feed: podcast apps are far stricter than our readers.
import { countCues, hasCaptions, readCaptions } from './captions.ts';
import { decodeText } from './decode.ts';
import { readJson } from './json.ts';
import { spoken, toParagraphs } from './paragraphs.ts';
import { DOCUMENT, fragmentsOf, JSON_START } from './read.ts';
import { withTimes, writeJson, writeVtt, type Written } from './write.ts';

export type Standardized = Written | { fault: string };

const FORMATS = 'Upload WebVTT, SRT or Podcasting 2.0 JSON.';
const TIMING_LINE = /^.*\d\s*-->\s*\d.*$/gm;

const withDecimal = (text: string, mark: string) =>
  `${text.replace(TIMING_LINE, (line) => line.replace(/(?<=:\d\d)[.,](?=\d)/g, mark))}\n`;

const VTT_TIME = String.raw`(?:\d{2,}:)?[0-5]\d:[0-5]\d\.\d{3}`;
const SRT_TIME = String.raw`\d{2,}:[0-5]\d:[0-5]\d,\d{3}`;
const VTT_CUE = new RegExp(String.raw`^${VTT_TIME} --> ${VTT_TIME}(?!\d)`, 'gm');
const SRT_CUE = new RegExp(String.raw`(?:^|\n\n)\d+\n${SRT_TIME} --> ${SRT_TIME}(?!\d)`, 'g');

/** A file keeps its format and styling, unless a cue of it would be lost on a strict reader. */
function standardCaptions(text: string): Written {
  const isVtt = /^WEBVTT/i.test(text);
  const kept = isVtt
    ? { contentType: 'text/vtt', text: withDecimal(`WEBVTT${text.slice(6)}`, '.') }
    : { contentType: 'application/x-subrip', text: withDecimal(text, ',') };
  const isStrict = kept.text.match(isVtt ? VTT_CUE : SRT_CUE)?.length === countCues(text);
  return isStrict ? kept : writeVtt(withTimes([...spoken(readCaptions(text))]));
}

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

  return isJson ? writeJson([...readJson(text)]) : standardCaptions(text);
}
