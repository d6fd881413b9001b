import type { Frame } from './frame.ts';

/** Enough to tell what starts at a position: the longest header, which is ID3v2's. */
export const PEEK_BYTES = 10;

/**
 * What the first unread bytes are. A reader answers 'wait' rather than guess, so that how the
 * bytes arrive never changes the result.
 */
export type Step = 'wait' | 'junk' | { skipBytes: number } | Frame;

export const hasText = (bytes: Buffer, at: number, text: string) =>
  bytes[at] === text.charCodeAt(0) && bytes.toString('latin1', at, at + text.length) === text;
