import { decodeText } from './decode.ts';
import type { Fragment } from './fragment.ts';
import { spoken } from './paragraphs.ts';
import { fragmentsOf, JSON_START, type Label } from './read.ts';
import { writeJson, writeVtt, type Timed, type Written } from './write.ts';

export interface Cut {
  start: number;
  end: number | null;
}

/** For the last words of a file that gives no ends. */
const LAST_CUE_SECONDS = 5;

const rounded = (seconds: number) => Math.round(seconds * 1000) / 1000;

/** A fragment with no start belongs to the one before, and with no end lasts until the next. */
function withTimes(fragments: Fragment[]): Timed[] {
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

/**
 * Keeps what is mostly said within the cut, timed from its start. JSON stays JSON, and any other
 * format becomes WebVTT. Gives nothing for a file that has no times.
 */
export function cutTranscript(bytes: Uint8Array, label: Label, cut: Cut): Written | undefined {
  const text = decodeText(bytes, label.language);
  const fragments = [...spoken(fragmentsOf(text, label.format))];
  if (fragments.every(({ startSeconds }) => startSeconds === undefined)) return undefined;

  const [start, end] = [cut.start, cut.end ?? Infinity];
  const kept = withTimes(fragments)
    .filter(({ startSeconds, endSeconds }) => {
      const middle = (startSeconds + endSeconds) / 2;
      return middle >= start && middle < end;
    })
    .map((one) => ({
      ...one,
      startSeconds: rounded(Math.max(one.startSeconds, start) - start),
      endSeconds: rounded(Math.min(one.endSeconds, end) - start),
    }));
  return JSON_START.test(text) ? writeJson(kept) : writeVtt(kept);
}
