// prettier-ignore
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', þ: 'th', ħ: 'h', ı: 'i', ς: 'σ',
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

// Accents, and the optional vowels of Hebrew and Arabic. The breve of й makes another letter, as
// do the marks of kana, Thai and the scripts of India.
const ACCENT =
  /(?!(?<=и)\u0306)(?=\p{M})[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u20d0-\u20ff]/gu;
const DECORATION = /[\p{Default_Ignorable_Code_Point}\p{Emoji_Modifier}\u0640]/gu;

const KATAKANA_SHIFT = 0x60;
const toHiragana = (kana: string) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_SHIFT);

/** The text without the differences that a searcher does not mean: case, accents and width. */
export const fold = (text: string) =>
  text
    .replace(/[‘’ʼʻ´`]/g, "'")
    .replace(/[™℠]/g, ' ')
    .normalize('NFKD')
    .toLowerCase()
    .replace(DECORATION, '')
    .replace(ACCENT, '')
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/[ァ-ヶ]/g, toHiragana)
    .normalize('NFC');

export interface Span {
  start: number;
  end: number;
}

// What may fold into the character before it: marks, half-width voicing marks and Hangul's parts.
const TAIL = String.raw`[\p{M}\p{Emoji_Modifier}\uff9e\uff9f\u1160-\u11ff]`;
const PIECE = new RegExp(`([ -~]+)(?!${TAIL})|.${TAIL}*`, 'gsu');

/** Folds the text, and can say where a span of the result came from. */
export function foldTraceably(text: string) {
  const starts: number[] = [];
  const ends: number[] = [];
  const known = new Map<string, string>();
  let folded = '';
  for (const { 0: piece, 1: isAscii, index } of text.matchAll(PIECE)) {
    const result = known.get(piece) ?? fold(piece);
    known.set(piece, result);
    folded += result;
    for (let at = 0; at < result.length; at++) {
      starts.push(isAscii ? index + at : index);
      ends.push(isAscii ? index + at + 1 : index + piece.length);
    }
  }
  const trace = ({ start, end }: Span): Span => ({
    start: starts[start] ?? 0,
    end: ends[end - 1] ?? text.length,
  });
  return { folded, trace };
}
