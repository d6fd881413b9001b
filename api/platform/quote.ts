const MAX_LETTERS = 60;
export const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

const letters = new Intl.Segmenter();

/** A title as part of a sentence: short enough to leave that readable, and in its own direction. */
export function quote(title: string): string {
  const cutAt = [...letters.segment(title)][MAX_LETTERS]?.index;
  const shown = cutAt === undefined ? title : `${title.slice(0, cutAt).trimEnd()}…`;
  // These two marks are plain text's <bdi>.
  return RIGHT_TO_LEFT.test(shown) ? `“\u2068${shown}\u2069”` : `“${shown}”`;
}
