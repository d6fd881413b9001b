import { decodeHTMLStrict } from 'entities';

/** By its byte-order mark or its zero bytes. `head` is the file's first bytes, as Latin-1. */
export function utf16Of(head: string): string | undefined {
  if (/^(\xff\xfe|([^\0]\0){2})/.test(head)) return 'utf-16le';
  if (/^(\xfe\xff|(\0[^\0]){2})/.test(head)) return 'utf-16be';
  return undefined;
}

/** HTML reads these control codes as the Windows punctuation that they stand for. */
export const mendPunctuation = (text: string) =>
  text.replace(/[\x80-\x9f]/g, (code) => decodeHTMLStrict(`&#${code.charCodeAt(0)};`));
