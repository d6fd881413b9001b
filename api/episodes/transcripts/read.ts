import { hasCaptions, readCaptions } from './captions.ts';
import { decodeText } from './decode.ts';
import type { Fragment } from './fragment.ts';
import { readHtml } from './html.ts';
import { readJson } from './json.ts';
import { toParagraphs, type Reading } from './paragraphs.ts';
import { readPlain } from './plain.ts';
import type { Format } from './schemas.ts';

/** What the feed says of a file. */
export interface Label {
  format: Format;
  language: string;
}

export const DOCUMENT = /^(%PDF|PK\p{Cc}|\{\\rtf)/u;
export const JSON_START = /^(\[\s*)?\{\s*["}]|^\[\s*\]$|^.{0,300}"segments"\s*:\s*\[/s;
const HTML_START = /^<(!doctype|!--|\?xml|html|head|meta|body|div|cite|time|h\d|p)\b/i;

/** Goes by the content, since feeds often state the wrong type. */
export function fragmentsOf(text: string, stated: Format): Iterable<Fragment> {
  if (DOCUMENT.test(text)) return [];
  if (JSON_START.test(text)) return readJson(text);
  if (HTML_START.test(text)) {
    // A page in place of a timed file is the host's way to say "not found".
    const isErrorPage = ['vtt', 'srt', 'json'].includes(stated) && !/<(cite|time)\b/i.test(text);
    return isErrorPage ? [] : readHtml(text);
  }
  if (hasCaptions(text)) return readCaptions(text);
  return stated === 'html' && /<\/\w+>|<br\b/i.test(text) ? readHtml(text) : readPlain(text);
}

/** Gives no cues for a file that holds no transcript. */
export const readTranscript = (bytes: Uint8Array, { format, language }: Label): Reading =>
  toParagraphs(fragmentsOf(decodeText(bytes, language), format));
