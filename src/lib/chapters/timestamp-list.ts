// A list of chapters as people write one under a video or in show notes.
import type { Chapter } from '../api/calls/chapters.ts';
import { readClock } from './clock.ts';

const MAX_LINE_LENGTH = 2500;

const CLOCK = String.raw`(?:\p{Nd}{1,3}(?:[:：]\p{Nd}{1,2}){1,2}(?:[.,]\d{1,3}(?!\d))?|(?:\d+h ?)?\d+m ?\d+s|\d+h ?\d+m)`;
/** A start, perhaps with an end, in any brackets or emphasis. */
const STAMP = String.raw`[*_]{0,2}[[(（【<]?(${CLOCK})(?: ?(?:[-–—~〜]|-->|to) ?${CLOCK})?[\])）】>]?[*_]{0,2}`;
const BULLET = String.raw`(?:[^\p{L}\p{N}]{0,6}?|\d{1,3}[.)] ?|\d{1,3} (?:- )?)`;
const TIME_FIRST = new RegExp(String.raw`^${BULLET}${STAMP}(?!:?\p{Nd})(.*)$`, 'u');
const TIME_LAST = new RegExp(String.raw`^(.*?)(?<![\p{Nd}:])${STAMP}\.?$`, 'u');
const TIME_WITHIN = new RegExp(
  String.raw`^(.*?)(?<![\p{Nd}:])${STAMP}(?= ?[-–—|] |(?<=[\])]) )(.*)$`,
  'u',
);

const LINKED_TIME = new RegExp(String.raw`(\[${CLOCK}\])\([^\s)]*\)`, 'u');
const MARKDOWN_LINK = /\[([^[\]]*)\]\((https?:\/\/\S+)\)/i;
const LINK = /[(<](https?:\/\/\S+)[)>]|(https?:\/\/\S+)/i;
const EDGES = /^(?:[-–—|:：•·*,;>→ ]|\.(?= ))+|[-–—|:：•·*@,; ]+$|\.{4,}$/g;

function takeLink(line: string): { rest: string; url?: string } {
  const [whole, label = '', target] = MARKDOWN_LINK.exec(line) ?? [];
  if (whole) return { rest: line.replace(whole, () => label), url: target };
  const [bare = '', bracketed, plain] = LINK.exec(line) ?? [];
  return { rest: line.replace(bare, '').trim(), url: bracketed ?? plain };
}

function split(line: string): { time?: string; title: string } {
  const [, first, after = ''] = TIME_FIRST.exec(line) ?? [];
  if (first) return { time: first, title: after };
  const [, before = '', time, rest = ''] = TIME_LAST.exec(line) ?? TIME_WITHIN.exec(line) ?? [];
  return { time, title: time ? before.replace(/^\d{1,3}[.)] /, '') + rest : line };
}

const tidy = (title: string) => title.replace(EDGES, '').replace(/ +/g, ' ').trim();

/** `skipped` has the lines that gave no chapter, such as a heading. */
export function readTimestampList(text: string): { chapters: Chapter[]; skipped: string[] } {
  const chapters: Chapter[] = [];
  const skipped: string[] = [];
  for (const written of text.split(/[\r\n\u2028]+/)) {
    const line = written
      .replace(/[\u200b\u200e\u200f]/g, '')
      .replace(/\s+/g, ' ')
      .trim();
    if (!line) continue;
    const { rest, url } = takeLink(line.slice(0, MAX_LINE_LENGTH).replace(LINKED_TIME, '$1'));
    const { time, title } = split(rest.replace(/[-–—|, ]+$/, ''));
    const start = time === undefined ? undefined : readClock(time);
    const last = chapters.at(-1);
    if (start !== undefined) chapters.push({ start_seconds: start, title: tidy(title), url });
    // Copied from a player, a title often lands on the line under its time.
    else if (!time && last?.title === '') Object.assign(last, { title: tidy(title), url });
    else skipped.push(line);
  }
  return { chapters, skipped };
}
