import { decodeText } from './decode.ts';
import { spoken } from './paragraphs.ts';
import { fragmentsOf, JSON_START, type Label } from './read.ts';
import { withTimes, writeJson, writeVtt, type Written } from './write.ts';

export interface Cut {
  start: number;
  end: number | null;
}

const rounded = (seconds: number) => Math.round(seconds * 1000) / 1000;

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
