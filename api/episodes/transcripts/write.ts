import type { Fragment } from './fragment.ts';

export interface Written {
  contentType: string;
  text: string;
}

export type Timed = Fragment & { startSeconds: number; endSeconds: number };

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
