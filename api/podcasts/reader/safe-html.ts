import { decodeHTML, escapeUTF8 } from 'entities';
import markdownIt from 'markdown-it';
import sanitizeHtml from 'sanitize-html';
import { printable } from '../../platform/http/fields.ts';
import { resolveEntities } from './markup.ts';
import { address } from './values.ts';

const MAX_TAGS = 6000;
const REL = 'nofollow ugc noopener';

const BLOCKS = 'p|hr|ul|ol|li|h\\d|blockquote|pre|div|table|tr|dd|dt|section|article|figure';
const INLINE = 'a|b|i|u|s|em|strong|code|span|font|img|script|style|iframe|form|audio|sup|small';
const BREAK = '</?br(?:\\s[^<>]*)?/?>';
/** A line that ends in a break has one break, not two. */
const BREAK_AT_LINE_END = new RegExp(`(${BREAK})[ \\t\\r]*(\\n\\s*)`, 'gi');
const HAS_BLOCKS = new RegExp(`</?(${BLOCKS})(\\s[^<>]*)?/?>`, 'i');
const HAS_INLINE = new RegExp(`</(${INLINE})>|<(${INLINE})\\s[^<>=]*=|<!--|${BREAK}`, 'i');

const { linkify } = markdownIt();
linkify.set({ fuzzyLink: true });

const renamed = (to: string, names: string) =>
  Object.fromEntries(names.split(' ').map((name) => [name, to]));

const RENAMED = {
  // The page has its own h1 and h2.
  ...renamed('h3', 'h1 h2'),
  ...renamed('h4', 'h3 h4 h5 h6'),
  ...renamed('p', 'div section article figure tr dt dd'),
  ...renamed('s', 'del strike'),
  b: 'strong',
  i: 'em',
};

function sanitize(html: string, base: string): string {
  return sanitizeHtml(html.replace(/<\/t[dh]>/gi, '$& '), {
    allowedTags: 'p br hr ul ol li h3 h4 blockquote pre code strong em s a'.split(' '),
    allowedAttributes: { a: ['href', 'rel'] },
    allowedSchemes: ['http', 'https', 'mailto'],
    nonTextTags: 'script style textarea option select button iframe svg title xmp'.split(' '),
    nestingLimit: 24,
    exclusiveFilter: ({ tag, attribs }) => tag === 'a' && !attribs.href && 'excludeTag',
    transformTags: {
      ...RENAMED,
      a(_, { href = '' }): sanitizeHtml.Tag {
        const target = /^mailto:/i.test(href) ? href : address(href.replace(/^#.*/s, ''), base);
        return { tagName: 'a', attribs: target ? { href: target, rel: REL } : {} };
      },
    },
  });
}

/** Removes what is left of pictures, spacers and nested boxes, and the gaps between blocks. */
const tidy = (html: string) =>
  html
    .replace(/<pre>.*?<\/pre>|\s+/gs, (found) => (found.startsWith('<') ? found : ' '))
    .replace(/<a [^>]*>( ?)<\/a>/g, '$1')
    .replace(/ ?(<\/?(?:p|ul|ol|li|h3|h4|blockquote)>|<[bh]r \/>) ?/g, '$1')
    .replace(/<p>(?:<p>|<br \/>)+/g, '<p>')
    .replaceAll('<p></p>', '')
    .replace(/(<\/p>){2,}/g, '</p>')
    .trim();

function linkText(escaped: string): string {
  if (!/\.\p{L}{2}|:\/\//u.test(escaped)) return escaped;
  const text = decodeHTML(escaped);
  let html = '';
  let position = 0;
  for (const { index, lastIndex, url, raw } of linkify.match(text) ?? []) {
    if (!/^(https?|mailto):/i.test(url)) continue;
    html += escapeUTF8(text.slice(position, index));
    html += `<a href="${escapeUTF8(url)}" rel="${REL}">${escapeUTF8(raw)}</a>`;
    position = lastIndex;
  }
  return position ? html + escapeUTF8(text.slice(position)) : escaped;
}

/** Links the bare addresses in sanitised HTML. */
export const addLinks = (html: string) =>
  html.replace(/<(a|code|pre)\b.*?<\/\1>|<[^>]*>|([^<]+)/gs, (markup, _, text?: string) =>
    text ? linkText(text) : markup,
  );

const lineBreaks = (html: string) =>
  html.replace(/(<[^<>]*>)|\n/g, (_, tag?: string) => tag ?? '<br />');

const paragraphs = (html: string) =>
  html
    .replace(BREAK_AT_LINE_END, (_, tag: string, gap: string) => (/\n\s*\n/.test(gap) ? gap : tag))
    .split(/\n\s*\n/)
    .map((paragraph) => `<p>${lineBreaks(paragraph)}</p>`)
    .join('');

/** Notes in HTML or plain text as HTML that a page may show. */
export function safeHtml(written: string, base: string): string {
  // Some hosts escape their HTML twice.
  const isEscaped = !written.includes('<') && /&lt;(\/(p|a|div|li)|br ?\/?)&gt;/i.test(written);
  const text = printable(isEscaped ? resolveEntities(written) : written);
  const hasBlocks = HAS_BLOCKS.test(text);
  if (!hasBlocks && !HAS_INLINE.test(text)) {
    return tidy(paragraphs(escapeUTF8(printable(resolveEntities(text)))));
  }
  // The HTML parser's time grows with the square of the nesting.
  const html = text.split('<', MAX_TAGS).join('<');
  const clean = tidy(printable(sanitize(hasBlocks ? html : paragraphs(html), base)));
  // Tidying nested boxes can leave a paragraph's tags unmatched.
  const isMatched = clean.split('<p>').length === clean.split('</p>').length;
  return isMatched ? clean : sanitize(clean, base).replaceAll('<p></p>', '');
}
