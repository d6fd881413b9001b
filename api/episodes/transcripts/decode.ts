import { mendPunctuation, utf16Of } from '../../platform/text-encoding.ts';

/** Most transcript formats cannot name their encoding, so the language has to suggest one. */
const LEGACY_ENCODINGS: [RegExp, string][] = [
  [/^(cs|hr|hu|pl|ro|sk|sl)\b/i, 'windows-1250'],
  [/^(be|bg|mk|ru|sr|uk)\b/i, 'windows-1251'],
  [/^el\b/i, 'windows-1253'],
  [/^tr\b/i, 'windows-1254'],
  [/^he\b/i, 'windows-1255'],
  [/^(ar|fa|ur)\b/i, 'windows-1256'],
  [/^(et|lt|lv)\b/i, 'windows-1257'],
  [/^ja\b/i, 'shift_jis'],
  [/^ko\b/i, 'euc-kr'],
  [/^zh-(tw|hk|hant)\b/i, 'big5'],
  [/^zh\b/i, 'gb18030'],
];

const countOf = (pattern: RegExp, text: string) => text.match(pattern)?.length ?? 0;

function encodingOf(bytes: Uint8Array, language: string): string {
  const utf16 = utf16Of(String.fromCharCode(...bytes.subarray(0, 4)));
  if (utf16) return utf16;

  // A few broken bytes, as in a file that was cut off, leave it UTF-8.
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  if (countOf(/\ufffd+/g, text) * 2 <= countOf(/[\x80-\ufffc]/g, text)) return 'utf-8';
  return LEGACY_ENCODINGS.find(([pattern]) => pattern.test(language))?.[1] ?? 'windows-1252';
}

/** The file's text with Unix line ends, or none if it is binary. */
export function decodeText(bytes: Uint8Array, language: string): string {
  const text = new TextDecoder(encodingOf(bytes, language)).decode(bytes);
  if (countOf(/[^\P{Cc}\s\x80-\x9f]/gu, text.slice(0, 1000)) > 10) return '';
  return mendPunctuation(text)
    .replace(/\r{1,2}\n|\r/g, '\n')
    .trim();
}
