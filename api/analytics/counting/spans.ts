// Bytes are turned into seconds of the episode, so that pieces of its different files add up.
import type { AudioRequest } from '../../platform/events.ts';
import type { ByteRange } from '../../platform/storage/index.ts';

export type Span = [fromSeconds: number, toSeconds: number];

const DOWNLOAD_SECONDS = 60;
/** Covers rounding, and the two bytes of a probe that an app does not ask for again. */
const SLACK_SECONDS = 0.005;
const MAX_SPANS = 200;

type Asset = AudioRequest['asset'];

export const secondsNeeded = ({ duration_seconds }: Asset) =>
  Math.min(DOWNLOAD_SECONDS, duration_seconds);

/** Undefined for a probe, and for bytes of the header alone. */
export function spanOf(asset: Asset, { start, end }: ByteRange): Span | undefined {
  const { header_bytes, size_bytes, duration_seconds } = asset;
  if (end <= 1 || end < header_bytes) return undefined;
  const secondsAt = (offset: number) =>
    (duration_seconds * Math.max(0, offset - header_bytes)) / (size_bytes - header_bytes);
  return [secondsAt(start), secondsAt(end + 1)];
}

/** In order, and with no second in two of them. */
export function joinSpans(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const [from, to] of spans.toSorted(([a], [b]) => a - b)) {
    const last = joined.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined.slice(0, MAX_SPANS);
}

export const addUpTo = (joined: Span[], seconds: number) =>
  joined.length > 0 &&
  joined.reduce((total, [from, to]) => total + to - from, 0) >= seconds - SLACK_SECONDS;
