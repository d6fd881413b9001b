/** A piece of speech as a file has it: a word, a caption, a line or a paragraph. */
export interface Fragment {
  text: string;
  startSeconds?: number;
  endSeconds?: number;
  /** Left out while the same person goes on. */
  speaker?: string;
  opensParagraph?: boolean;
}

/** The source of a pattern for "1:02", "01:02:03" and "01:02:03,450". */
export const CLOCK = String.raw`(?:\d{1,3}:)?\d{1,3}:\d{1,2}(?:[.,]\d{1,9})?`;

/** Up to four words that begin with no small letter, as in "Dr. Ada King" or "Speaker 2". */
export const NAME = String.raw`[\p{Lu}\p{Lo}][\p{L}\p{M}\d.'’_-]{0,24}(?: [\p{Lu}\p{Lo}\d][\p{L}\p{M}\d.'’_-]{0,24}){0,3}`;

const TIME = new RegExp(String.raw`^(?:${CLOCK}|\d{1,7}(?:\.\d+)?)$`);
const SPOKEN = new RegExp(String.raw`^(?:>> ?|- )?(${NAME}):(?:\s+|$)`, 'u');

export function secondsOf(written = ''): number | undefined {
  if (!TIME.test(written)) return undefined;
  const parts = written.replace(',', '.').split(':');
  return Math.round(1000 * parts.reduce((sum, part) => sum * 60 + Number(part), 0)) / 1000;
}

/** Takes a leading "Name:" as the speaker. */
export function splitSpeaker(line: string): Pick<Fragment, 'speaker' | 'text'> {
  const [label = '', speaker] = SPOKEN.exec(line) ?? [];
  return { speaker, text: line.slice(label.length) };
}
