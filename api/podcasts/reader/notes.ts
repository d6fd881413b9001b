import { decodeHTML, escapeUTF8 } from 'entities';
import markdownIt from 'markdown-it';
import { NodeHtmlMarkdown } from 'node-html-markdown';
import sanitizeHtml from 'sanitize-html';
import { printable } from '../../platform/http/fields.ts';
import type { FeedItem } from './feed.ts';
import { resolveEntities } from './markup.ts';
import { address, clip } from './values.ts';

const MAX_NOTES_LENGTH = 100_000;
const MAX_TAGS = 6000;
const SUMMARY_LENGTH = 240;
const REL = 'nofollow ugc noopener';

const BLOCKS = 'p|br|hr|ul|ol|li|h\\d|blockquote|pre|div|table|tr|dd|dt|section|article|figure';
const INLINE = 'a|b|i|u|s|em|strong|code|span|font|img|script|style|iframe|form|audio|sup|small';
const HAS_BLOCKS = new RegExp(`</?(${BLOCKS})(\\s[^<>]*)?/?>`, 'i');
const HAS_INLINE = new RegExp(`</(${INLINE})>|<(${INLINE})\\s[^<>=]*=|<!--`, 'i');

const { linkify } = markdownIt();
linkify.set({ fuzzyLink: true });
const toMarkdown = new NodeHtmlMarkdown({
  bulletMarker: '-',
  emDelimiter: '*',
  strikeDelimiter: '~~',
  // With "<" and "&", so that text which looks like markup stays text.
  globalEscape: [/[\\`*_~[\]<]|&(?=#?\w+;)/g, '\\$&'],
});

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
    transformTags: {
      ...RENAMED,
      a(_, { href = '' }): sanitizeHtml.Tag {
        const target = /^mailto:/i.test(href) ? href : address(href.replace(/^#.*/s, ''), base);
        if (!target) return { tagName: 'span', attribs: {} };
        return { tagName: 'a', attribs: { href: target, rel: REL } };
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

const addLinks = (html: string) =>
  html.replace(/<(a|code|pre)\b.*?<\/\1>|<[^>]*>|([^<]+)/gs, (markup, _, text?: string) =>
    text ? linkText(text) : markup,
  );

const paragraphs = (text: string) =>
  text
    .split(/\n\s*\n/)
    .map(
      (paragraph) =>
        `<p>${paragraph.replace(/<[^<>]*>|\n/g, (found) => (found === '\n' ? '<br />' : found))}</p>`,
    )
    .join('');

function safeHtml(written: string, base: string): string {
  // Some hosts escape their HTML twice.
  const isEscaped = !written.includes('<') && /&lt;(\/(p|a|div|li)|br ?\/?)&gt;/i.test(written);
  const text = printable(isEscaped ? resolveEntities(written) : written);
  const hasBlocks = HAS_BLOCKS.test(text);
  if (!hasBlocks && !HAS_INLINE.test(text)) {
    return tidy(paragraphs(escapeUTF8(printable(resolveEntities(text)))));
  }
  // The HTML parser's time grows with the square of the nesting.
  const html = text.split('<', MAX_TAGS).join('<');
  const clean = printable(sanitize(hasBlocks ? html : paragraphs(html), base));
  // Once more, since tidying nested boxes can leave a paragraph's tags unmatched.
  return /<p>\s*<p>/.test(clean) ? tidy(sanitize(tidy(clean), base)) : tidy(clean);
}

function textOf(html: string): string {
  const text = html
    .replace(/<br \/>|<\/li>/g, '\n')
    .replace(/<\/?(p|ul|ol|h3|h4|blockquote|pre)>|<hr \/>/g, '\n\n')
    .replace(/<[^>]*>/g, '');
  return printable(decodeHTML(text)).replace(/\n{3,}/g, '\n\n');
}

/** Text or HTML as plain text with its paragraphs. */
export const plainText = (written: string, base: string) =>
  clip(textOf(safeHtml(clip(written, MAX_NOTES_LENGTH), base)), MAX_NOTES_LENGTH);

function summarize(html: string): string {
  const text = textOf(html).replace(/\s+/g, ' ');
  if (text.length <= SUMMARY_LENGTH) return text;
  return `${clip(text, SUMMARY_LENGTH).replace(/\s\S{0,30}$/, '')}…`;
}

export function readNotes(written: string, base: string): FeedItem['notes'] {
  // Links and escapes add to the length, and only the source can be cut without breaking a tag.
  for (let length = Math.min(written.length, MAX_NOTES_LENGTH); ;) {
    const html = addLinks(safeHtml(clip(written, length), base));
    const markdown = html.length > MAX_NOTES_LENGTH ? '' : toMarkdown.translate(html);
    const longest = Math.max(html.length, markdown.length);
    if (longest <= MAX_NOTES_LENGTH) return { markdown, html, summary: summarize(html) };
    length = Math.floor((length * 0.9 * MAX_NOTES_LENGTH) / longest);
  }
}
