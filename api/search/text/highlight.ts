import type { Segment } from '../schemas.ts';
import { fold, foldTraceably, type Span } from './fold.ts';
import { cutTo, JOINER, spell, wordsOf, type Term } from './words.ts';

const EXCERPT_LENGTH = 200;
const LEAD_IN_LENGTH = 30;
const TERMS_TRIED = 3;
const PASSAGE = /.{1,500}[^\s。、，]{0,200}/gsu;

/** How much of the word the term covers, counting the joiners that the term leaves out. */
function coveredLength(word: string, term: string) {
  let { length } = term;
  for (const { index } of word.matchAll(JOINER)) if (index < length) length += 1;
  return length;
}

/** In order, and joined where they touch. */
function findMatches(text: string, terms: Term[]): Span[] {
  const { folded, trace } = foldTraceably(text);
  const found = wordsOf(folded).flatMap(({ text: word, start }) => {
    const spelled = spell(word);
    return terms
      .filter((term) => (term.isPrefix ? spelled.startsWith(term.text) : spelled === term.text))
      .map((term) => trace({ start, end: start + coveredLength(word, term.text) }));
  });

  const joined: Span[] = [];
  for (const span of found.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else joined.push(span);
  }
  return joined;
}

export function highlight(text: string, terms: Term[]): Segment[] {
  const segments: Segment[] = [];
  let at = 0;
  for (const { start, end } of findMatches(text, terms)) {
    segments.push({ text: text.slice(at, start), is_match: false });
    segments.push({ text: text.slice(start, end), is_match: true });
    at = end;
  }
  segments.push({ text: text.slice(at), is_match: false });
  return segments.filter((segment) => segment.text);
}

/** Where one of the longest terms first matches. Only passages that may hold it are cut into words. */
export function startOfBestMatch(text: string, terms: Term[]): number {
  const passages = Array.from(text.matchAll(PASSAGE), ({ 0: passage, index }) => ({
    passage,
    index,
    letters: fold(passage).replace(JOINER, ''),
  }));
  for (const term of terms.slice(0, TERMS_TRIED)) {
    for (const { passage, index, letters } of passages) {
      const [match] = letters.includes(term.text) ? findMatches(passage, [term]) : [];
      if (match) return index + match.start;
    }
  }
  return 0;
}

/** A few lines from just before the best match, or else from the beginning. */
export function excerpt(text: string, terms: Term[]): Segment[] {
  const from = Math.max(0, startOfBestMatch(text, terms) - LEAD_IN_LENGTH);
  // Neither end should be half a word, or half a character.
  const rest =
    from > 0 ? text.slice(from).replace(/^\S{0,20} |^[\udc00-\udfff]?\p{M}*/u, '…') : text;
  if (rest.length <= EXCERPT_LENGTH) return highlight(rest, terms);
  return highlight(`${cutTo(rest, EXCERPT_LENGTH).replace(/ \S{0,20}$/, '')}…`, terms);
}
