// Joins words and captions into paragraphs that end where a sentence does.
import type { Fragment } from './fragment.ts';
import type { Cue, Transcript } from './schemas.ts';

/** A place in a paragraph's text, and when it is said. */
export type Timing = [offset: number, seconds: number];

export interface Reading extends Pick<Transcript, 'cues' | 'is_shortened'> {
  /** For each cue. */
  timings: Timing[][];
}

export const MAX_CUES = 5000;
/** About 18 hours of speech. */
export const MAX_CHARACTERS = 1_000_000;
const MAX_SPEAKER_LENGTH = 100;
const LENGTHS = { caption: 200, good: 300, long: 900, longest: 1200 };
const PAUSE_SECONDS = 3;
/** Where every word is timed, keeping fewer gives a search result a short run-up. */
const SECONDS_BETWEEN_TIMINGS = 2;

const STOP = String.raw`(?<!\b(?:Mrs?|Ms|Dr|St|vs|\p{Lu}))[.!?…؟।]["'”’)\]]?`;
const SENTENCE_END = new RegExp(`(?:${STOP}|[。！？])$`, 'u');
const BETWEEN_SENTENCES = new RegExp(`(?<=${STOP}) |(?<=[。！？])(?![」』）])`, 'u');
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー、。！？，「」]{2}$/u;

const tidy = (text: string) =>
  text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cs}]/gu, '')
    .trim();

/** Hands what a fragment without words tells, such as a name on its own line, to the next. */
export function* spoken(fragments: Iterable<Fragment>): Generator<Fragment> {
  let held: Partial<Fragment> = {};
  for (const fragment of fragments) {
    const speaker = tidy(fragment.speaker?.slice(0, MAX_SPEAKER_LENGTH) ?? '') || held.speaker;
    const whole = {
      text: tidy(fragment.text),
      speaker,
      startSeconds: fragment.startSeconds ?? held.startSeconds,
      endSeconds: fragment.endSeconds,
      opensParagraph: fragment.opensParagraph === true || held.opensParagraph,
    };
    held = whole.text ? { speaker } : whole;
    if (whole.text) yield whole;
  }
}

function* sentences(fragments: Iterable<Fragment>): Generator<Fragment> {
  for (const fragment of fragments) {
    const { text, speaker, endSeconds } = fragment;
    const isCaption = text.length <= LENGTHS.caption;
    if (!isCaption && text.length <= LENGTHS.longest) {
      yield fragment;
      continue;
    }
    const [first = '', ...others] = text.slice(0, MAX_CHARACTERS + 1).split(BETWEEN_SENTENCES);
    yield { ...fragment, text: first };
    // A caption's time is near enough for all of it; a long passage's is not.
    const startSeconds = isCaption ? fragment.startSeconds : undefined;
    for (const sentence of others)
      yield { text: sentence.trim(), speaker, startSeconds, endSeconds };
  }
}

function isComplete({ text }: Cue, previous: Fragment, next: Fragment): boolean {
  if (next.opensParagraph || next.speaker !== previous.speaker) return true;
  if (text.length >= LENGTHS.longest) return true;
  if (!SENTENCE_END.test(previous.text.slice(-8))) return false;
  if (next.startSeconds === undefined) return text.length >= LENGTHS.long;
  const pauseSeconds = next.startSeconds - (previous.endSeconds ?? Infinity);
  return text.length >= LENGTHS.good || pauseSeconds >= PAUSE_SECONDS;
}

const gapBetween = (before: string, after: string) =>
  /^[.,!?;:]+$/.test(after) || UNSPACED.test(before.slice(-1) + after.charAt(0)) ? '' : ' ';

function addTiming(timings: Timing[], offset: number, seconds?: number) {
  const [, latest = -Infinity] = timings.at(-1) ?? [];
  if (seconds !== undefined && seconds - latest >= SECONDS_BETWEEN_TIMINGS) {
    timings.push([offset, seconds]);
  }
}

export function toParagraphs(fragments: Iterable<Fragment>): Reading {
  const timings: Timing[][] = [];
  const cues: Cue[] = [];
  let room = MAX_CHARACTERS;
  let previous: Fragment | undefined;
  for (const next of sentences(spoken(fragments))) {
    const text = tidy(next.text.slice(0, Math.max(room, 0)));
    if (!text) return { cues, timings, is_shortened: true };
    const open = cues.at(-1);
    if (open && previous && !isComplete(open, previous, next)) {
      open.text += gapBetween(previous.text, text) + text;
      addTiming(timings.at(-1) ?? [], open.text.length - text.length, next.startSeconds);
    } else if (cues.length < MAX_CUES) {
      cues.push({ start_seconds: next.startSeconds ?? null, speaker: next.speaker ?? null, text });
      timings.push(next.startSeconds === undefined ? [] : [[0, next.startSeconds]]);
    } else return { cues, timings, is_shortened: true };
    room -= next.text.length + 1;
    previous = next;
  }
  return { cues, timings, is_shortened: room < -1 };
}
