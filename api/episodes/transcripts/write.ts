import type { Fragment } from './fragment.ts';

export interface Written {
  contentType: string;
  text: string;
}

type Timed = Fragment & { startSeconds: number; endSeconds: number };

/** For the last words of a file that gives no ends. */
const LAST_CUE_SECONDS = 5;

/** A fragment with no start belongs to the one before, and with no end lasts until the next. */
export function withTimes(fragments: Fragment[]): Timed[] {
  let latest = 0;
  const started = fragments.map((one) => ({
    ...one,
    startSeconds: (latest = one.startSeconds ?? latest),
  }));
  const starts = [...new Set(started.map(({ startSeconds }) => startSeconds))];
  const nextStarts = new Map(starts.map((start, index) => [start, starts[index + 1]]));
  return started.map((one) => {
    const { startSeconds, endSeconds } = one;
    const end = endSeconds ?? nextStarts.get(startSeconds) ?? startSeconds + LAST_CUE_SECONDS;
    return { ...one, endSeconds: Math.max(startSeconds, end) };
  });
}

/** Podcasting 2.0 JSON. */
export const writeJson = (fragments: Fragment[]): Written => ({
  contentType: 'application/json',
  text: JSON.stringify({
    version: '1.0.0',
    segments: fragments.map(({ speaker, startSeconds, endSeconds, text }) => ({
      speaker,
      startTime: startSeconds,
      endTime: endSeconds,
      body: text,
    })),
  }),
});

function clockOf(seconds: number) {
  const ms = Math.round(seconds * 1000);
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, '0');
  return hours + new Date(ms).toISOString().slice(13, 23);
}

const escaped = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Fragments with the same times are the lines of one cue. */
export function writeVtt(fragments: Timed[]): Written {
  const cues = Map.groupBy(
    fragments,
    ({ startSeconds, endSeconds }) => `${clockOf(startSeconds)} --> ${clockOf(endSeconds)}`,
  );
  const lineOf = ({ speaker, text }: Timed) =>
    `${speaker ? `<v ${escaped(speaker)}>` : ''}${escaped(text)}\n`;
  const blocks = [...cues].map(([timing, lines]) => `\n${timing}\n${lines.map(lineOf).join('')}`);
  return { contentType: 'text/vtt', text: `WEBVTT\n${blocks.join('')}` };
}
