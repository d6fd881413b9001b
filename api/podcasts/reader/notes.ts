import { decodeHTML } from 'entities';
import { printable } from '../../platform/http/fields.ts';
import type { FeedItem } from './feed.ts';
import { toMarkdown } from './markdown.ts';
import { addLinks, safeHtml } from './safe-html.ts';
import { clip } from './values.ts';

const MAX_NOTES_LENGTH = 100_000;
const SUMMARY_LENGTH = 240;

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
    const markdown = html.length > MAX_NOTES_LENGTH ? '' : toMarkdown(html);
    const longest = Math.max(html.length, markdown.length);
    if (longest <= MAX_NOTES_LENGTH) return { markdown, html, summary: summarize(html) };
    length = Math.floor((length * 0.9 * MAX_NOTES_LENGTH) / longest);
  }
}
