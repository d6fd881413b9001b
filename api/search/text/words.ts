// Cuts folded text into words. Neither database does, so both find the same.
const LONGEST_WORD = 40;
const LONGEST_GRAM = 3;

// Scripts that put no space between words, or, as Korean, none before a particle.
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー〆]`;
const LETTER = String.raw`[[\p{L}\p{N}]--${UNSPACED}]`;
const PART = String.raw`${LETTER}[${LETTER}\p{M}]*`;
const CHARACTER = String.raw`[[\p{L}\p{N}]&&${UNSPACED}]\p{M}*`;
const EMOJI = String.raw`\p{RI}{2}|\p{Extended_Pictographic}`;

const pattern = (source: string) => new RegExp(source, 'gv');
const PARTS = pattern(`${PART}|${EMOJI}`);
const ELISIONS = pattern(`${PART}(?:'${PART})*|${EMOJI}`);
const COMPOUNDS = pattern(String.raw`${PART}(?:['_.\-‐]${PART})*`);
const RUNS = pattern(`(?:${CHARACTER})+`);
const CHARACTERS = pattern(CHARACTER);

/** What a word may hold in the text, but not in the index. */
export const JOINER = /['_.\-‐]/g;

export interface Word {
  text: string;
  /** Its place in the folded text. */
  start: number;
}

const wordsBy = (words: RegExp, folded: string): Word[] =>
  Array.from(folded.matchAll(words), ({ 0: text, index }) => ({ text, start: index }));

export const cutTo = (text: string, length: number) =>
  text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, '') : text;

/** The word as the index holds it. */
export const spell = (text: string) => cutTo(text.replace(JOINER, ''), LONGEST_WORD);

/** Every stretch of so many characters. */
function gramsOf(characters: Word[], length: number, runStart: number): Word[] {
  return characters.slice(0, Math.max(0, characters.length - length + 1)).map((first, at) => ({
    text: characters.slice(at, at + length).reduce((gram, { text }) => gram + text, ''),
    start: runStart + first.start,
  }));
}

/** All that the text can be found by: "o'neil-fm" gives "o", "neil", "fm", "o'neil" and itself. */
export function wordsOf(folded: string): Word[] {
  const grams = wordsBy(RUNS, folded).flatMap((run) => {
    const characters = wordsBy(CHARACTERS, run.text);
    return Array.from({ length: LONGEST_GRAM }, (_, less) =>
      gramsOf(characters, LONGEST_GRAM - less, run.start),
    ).flat();
  });
  const joined = [...wordsBy(ELISIONS, folded), ...wordsBy(COMPOUNDS, folded)].filter(
    ({ text }) => text.search(JOINER) >= 0,
  );
  return [...wordsBy(PARTS, folded), ...joined, ...grams];
}

export interface Term {
  text: string;
  /** Whether longer words that start with it match too. */
  isPrefix: boolean;
}

/** What a query asks for, longest first. */
export function termsOf(folded: string): Term[] {
  const words = wordsBy(ELISIONS, folded);
  const grams = wordsBy(RUNS, folded).flatMap((run) => {
    const characters = wordsBy(CHARACTERS, run.text);
    return gramsOf(characters, Math.min(characters.length, LONGEST_GRAM), run.start);
  });
  const distinct = (found: Word[], isPrefix: boolean) =>
    [...new Set(found.map(({ text }) => spell(text)))].map((text) => ({ text, isPrefix }));
  const terms = [...distinct(words, true), ...distinct(grams, false)];
  return terms.sort((a, b) => b.text.length - a.text.length);
}
