// Podcasting 2.0 JSON, whose segments may be as short as a word.
import { secondsOf, type Fragment } from './fragment.ts';

/** Exporters differ in the case of keys. */
const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value
    ? Object.fromEntries(Object.entries(value).map(([key, field]) => [key.toLowerCase(), field]))
    : {};

const textOf = (value: unknown) =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() : undefined;

/** Drops what stands around the document, trailing commas, and the numbers that JSON lacks. */
const repair = (text: string) =>
  text
    .slice(text.search(/^\s?[[{]|\{/m), Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1)
    .replace(
      /("[^"\\]*(?:\\.[^"\\]*)*"?)|,(?=\s*[\]}])|(NaN|-?Infinity)/g,
      (_, quoted?: string, odd?: string) => quoted ?? (odd ? 'null' : ''),
    );

function segmentsOf(text: string): unknown[] {
  try {
    const document: unknown = JSON.parse(repair(text));
    const segments = Array.isArray(document) ? document : fieldsOf(document).segments;
    return Array.isArray(segments) ? segments : [];
  } catch {
    return [];
  }
}

export function* readJson(text: string): Generator<Fragment> {
  for (const segment of segmentsOf(text)) {
    const fields = fieldsOf(segment);
    yield {
      text: textOf(fields.body ?? fields.text) ?? '',
      speaker: textOf(fields.speaker),
      startSeconds: secondsOf(textOf(fields.starttime ?? fields.start)),
      endSeconds: secondsOf(textOf(fields.endtime ?? fields.end)),
    };
  }
}
