// Podcasting 2.0 HTML has <cite> and <time> before each paragraph. Other pages are read as text.
import { Parser } from 'htmlparser2';
import { secondsOf, type Fragment } from './fragment.ts';
import { readLine } from './plain.ts';

const BLOCK = /^(p|div|br|li|h\d|tr|dt|dd|blockquote|section|article|pre)$/;
const UNSPOKEN = /^(script|style|title|template|noscript|svg|nav|button|select)$/;
/** The parser's time grows with the square of the nesting. */
const MAX_DEPTH = 200;

export function readHtml(html: string): Fragment[] {
  const fragments: Fragment[] = [];
  let text = '';
  let label: string | undefined;
  let hasWords = false;
  let depth = 0;
  let unspokenDepth = 0;

  function take() {
    const taken = text.replace(/\s+/g, ' ').trim();
    [text, hasWords] = ['', false];
    return taken;
  }

  function endBlock() {
    if (hasWords) fragments.push({ ...readLine(take()), opensParagraph: true });
  }

  function endLabel() {
    const written = take().replace(/^[[(]|[\]):]$/g, '');
    const told = label === 'cite' ? { speaker: written } : { startSeconds: secondsOf(written) };
    fragments.push({ ...told, text: '' });
    label = undefined;
  }

  const parser: Parser = new Parser({
    onopentagname(name) {
      if ((depth += 1) > MAX_DEPTH) parser.pause();
      if (UNSPOKEN.test(name)) unspokenDepth += 1;
      if (BLOCK.test(name)) endBlock();
      // Within a sentence, these name a work or a date.
      if (!hasWords && (name === 'cite' || name === 'time')) label = name;
    },
    ontext(piece) {
      if (unspokenDepth > 0) return;
      text += piece;
      hasWords ||= /\S/.test(piece);
    },
    onclosetag(name) {
      depth -= 1;
      if (UNSPOKEN.test(name)) unspokenDepth -= 1;
      if (name === label) endLabel();
      else if (BLOCK.test(name)) endBlock();
      else if (name === 'td') text += ' ';
    },
  });
  parser.end(html);
  endBlock();
  return depth > MAX_DEPTH ? [] : fragments;
}
