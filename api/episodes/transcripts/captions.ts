// WebVTT and SRT. Real files mix the two, so one lenient reader takes both.
import { decodeHTMLStrict } from 'entities';
import { CLOCK, secondsOf, splitSpeaker, type Fragment } from './fragment.ts';

const TIMING = new RegExp(String.raw`^[^\S\n]*(${CLOCK})[^\S\n]*--?>[^\S\n]*(${CLOCK}).*`, 'gm');
const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/i;
/** Only the formats' own markup goes, so that "a <word> in brackets" stays. */
const MARKUP = /<\/?(?:[biuc]|v|ruby|rt|lang|font)(?:[\s.][^<>]*)?>|<[\d:.]+>|\{\\an?\d\}/gi;
const SIDE_BLOCK = /^(NOTE|STYLE|REGION)\b/;

export const hasCaptions = (text: string) => /^WEBVTT/i.test(text) || text.search(TIMING) >= 0;

export const countCues = (text: string) => text.match(TIMING)?.length ?? 0;

/** The spoken lines among all that stands between one timing line and the next. */
function linesOf(body: string, { isLast }: { isLast: boolean }): string[] {
  const lines = body.split('\n').map((line) => line.trim());
  // Right above the next timing may stand its number, or after a blank line its name.
  const [gap, above = ''] = lines.slice(-3);
  if (!isLast && lines.length > 3 && (gap === '' || /^\d+$/.test(above))) lines.splice(-2, 1);
  const blocks = lines.join('\n').split(/\n{2,}/);
  return blocks
    .filter((block) => !SIDE_BLOCK.test(block))
    .flatMap((block) => block.split('\n'))
    .filter(Boolean);
}

export function* readCaptions(text: string): Generator<Fragment> {
  const hasVoices = VOICE.test(text);
  const timings = text.matchAll(TIMING);
  for (let timing = timings.next().value; timing;) {
    const next = timings.next().value;
    const body = text.slice(timing.index + timing[0].length, next?.index);
    const times = { startSeconds: secondsOf(timing[1]), endSeconds: secondsOf(timing[2]) };
    for (const line of linesOf(body, { isLast: !next })) {
      for (const part of line.split(/(?=<v[\s.])/i)) {
        const spoken = decodeHTMLStrict(part.replace(MARKUP, ''));
        const voice = VOICE.exec(part)?.[1];
        const said = hasVoices
          ? { speaker: voice && decodeHTMLStrict(voice), text: spoken }
          : splitSpeaker(spoken);
        yield { ...times, ...said };
      }
    }
    timing = next;
  }
}
