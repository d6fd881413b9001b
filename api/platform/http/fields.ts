// Request fields. Each takes its JSON value, or the string that a form sends for it.
import { z } from '@hono/zod-openapi';

// Control characters are invisible, and PostgreSQL and XML each refuse some of them.
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\ufffe\uffff]/gu;

export const printable = (value: string) =>
  value.toWellFormed().replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '').trim();

export const oneLine = (value: string) => printable(value).replace(/\s*[\t\n]\s*/g, ' ');

/** One required line of text. */
export const line = (maxLength: number) => z.string().max(maxLength).overwrite(oneLine).min(1);

export const paragraphs = (maxLength: number) =>
  z.preprocess(
    (value) => (value === null ? '' : value),
    z.string().overwrite(printable).max(maxLength),
  );

/** An id or token that is only ever looked up. */
export const reference = line(200);

const FORM_FLAGS: Record<string, boolean> = {
  true: true,
  on: true,
  1: true,
  false: false,
  0: false,
};

export const flag = z.preprocess(
  (value) => (typeof value === 'string' ? (FORM_FLAGS[value] ?? value) : value),
  z.boolean(),
);

const fromForm = (value: unknown) => (typeof value === 'string' ? Number(value) : value);
const blankAsNull = (value: unknown) => (typeof value === 'string' && !value.trim() ? null : value);

export const integer = (min: number, max: number) =>
  z.preprocess(fromForm, z.number().int().min(min).max(max));

/** Null, or a blank form field, clears the value. */
export const clearable = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess(blankAsNull, schema.nullable());

/** ISO 8601 with a zone, as epoch milliseconds. */
export const time = z.iso.datetime({ offset: true }).transform((value) => Date.parse(value));

export const webAddress = z
  .url({ protocol: /^https?$/, error: 'Give an address that starts with https://' })
  .max(2000);

export const idBody = z.object({ id: reference });
