import { printable } from '../../platform/http/fields.ts';
import { resolveEntities } from './markup.ts';

export const MAX_INTEGER = 2 ** 31 - 1;
export const MAX_ADDRESS_LENGTH = 2000;
const MAX_LINE_LENGTH = 255;

/** At most `length` code units, never ending in half a character. */
export const clip = (text: string, length: number) =>
  text.length <= length
    ? text
    : text
        .slice(0, length)
        .toWellFormed()
        .replace(/\ufffd$/, '');

export function line(text: string | undefined, maxLength = MAX_LINE_LENGTH): string | null {
  const tidy = printable(text ?? '').replace(/\s+/g, (gap) => (/^[^\t\n ]$/.test(gap) ? gap : ' '));
  return clip(tidy, maxLength).trim() || null;
}

/** A name or title. Many hosts escape these twice, which shows in every "&" being a reference. */
export function label(text = ''): string | null {
  return line(/[<>]|&(?!#?\w+;)/.test(text) ? text : resolveEntities(text));
}

/** An absolute http(s) address. One that already is stays exactly as it was written. */
export function address(text: string | undefined, base?: string): string | null {
  if (!text) return null;
  const written = printable(text)
    .replace(/[\t\n]/g, '')
    .replace(/^www\./i, 'http://$&');
  if (!written || written.length > MAX_ADDRESS_LENGTH || !URL.canParse(written, base)) return null;
  if (/^https?:\/\//i.test(written)) return written;
  const { href } = new URL(written, base);
  return /^https?:/.test(href) && href.length <= MAX_ADDRESS_LENGTH ? href : null;
}

export function integer(text: string | null | undefined, minimum: number): number | null {
  const digits = /^\d+(\.0+)?$/.exec(text?.trim() ?? '')?.[0];
  const value = Number(digits);
  return value >= minimum && value <= MAX_INTEGER ? value : null;
}

export const isYes = (text: string | null) => /^(yes|true|explicit|1)$/i.test(text ?? '');

export function language(text: string | null | undefined): string | null {
  const tag = line(text ?? '')?.toLowerCase();
  return (
    /^[a-z]{2,3}([-_][a-z\d]{2,8}){0,3}(?!\w)/.exec(tag ?? '')?.[0].replaceAll('_', '-') ?? null
  );
}

/** The first `limit` values that `read` finds. */
export function collect<From, To>(list: From[], limit: number, read: (entry: From) => To | null) {
  const values: To[] = [];
  for (const entry of list) {
    const value = read(entry);
    if (value !== null && values.push(value) === limit) break;
  }
  return values;
}
