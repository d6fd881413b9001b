// What the index holds of a document, and what a query asks of it. A token's first letter says
// where its word stands, so the databases need no positions, weights or ranking of their own.
import type { Document } from './documents.ts';
import { fold } from './text/fold.ts';
import { cutTo, spell, termsOf, wordsOf, type Term } from './text/words.ts';

const WHOLE_TITLE = 'x';
const IN_TITLE = 't';
const ANYWHERE = 'a';
const SPOKEN = 's';

/** Each term costs a look-up, and more than these narrow a search no further. */
const MAX_TERMS = 16;

/** Met by an entry that has all of these tokens. */
export type Condition = Term[];

/** The entries that meet `wanted`, but none of the conditions of the better ranks. */
export interface Rank {
  wanted: Condition;
  better: Condition[];
  /** Set for the last rank, whose `wanted` is asked of the passages of transcripts. */
  isSpoken?: true;
}

const wholeTitle = (text: string) =>
  WHOLE_TITLE + cutTo(fold(text).replace(/[^\p{L}\p{N}\p{M}]/gu, ''), 100);

const distinctWords = (text: string) => [
  ...new Set(wordsOf(fold(text)).map((word) => spell(word.text))),
];

export function tokensOf({ title, alias, credit, body }: Document): string[] {
  const titles = alias ? [title, alias] : [title];
  return [
    ...titles.map(wholeTitle),
    ...distinctWords(titles.join(' ')).map((word) => IN_TITLE + word),
    ...distinctWords([...titles, credit, body].join(' ')).map((word) => ANYWHERE + word),
  ];
}

export const spokenTokensOf = (text: string) => distinctWords(text).map((word) => SPOKEN + word);

/** The terms as whole words in a field, and then as beginnings. */
function conditionsIn(field: string, terms: Term[]): Condition[] {
  const begun = terms.slice(0, MAX_TERMS).map((term) => ({ ...term, text: field + term.text }));
  const whole = begun.map(({ text }) => ({ text, isPrefix: false }));
  return begun.some((term) => term.isPrefix) ? [whole, begun] : [whole];
}

export const spokenConditions = (terms: Term[]) => conditionsIn(SPOKEN, terms);

const widest = (conditions: Condition[]) => conditions.at(-1) ?? [];

/** The query's terms, and its ranks from best to worst. A query without words has neither. */
export function parseQuery(query: string): { terms: Term[]; ranks: Rank[] } {
  const terms = termsOf(fold(query));
  if (terms.length === 0) return { terms, ranks: [] };

  const inTitle = conditionsIn(IN_TITLE, terms);
  const conditions: Condition[] = [
    [{ text: wholeTitle(query), isPrefix: false }, ...widest(inTitle)],
    ...inTitle,
    ...conditionsIn(ANYWHERE, terms),
  ];
  return {
    terms,
    ranks: [
      ...conditions.map((wanted, rank) => ({ wanted, better: conditions.slice(0, rank) })),
      { wanted: widest(spokenConditions(terms)), better: conditions, isSpoken: true },
    ],
  };
}
