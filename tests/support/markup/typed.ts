/** These fields have room for a word that is wider than a phone. */
const ROOMY =
  /^(program|about|episode|notes|post|body|comment|reply|show|track|chapter|cue|feed.*)$/;
const LONG_WORD = 'Averyveryverylongwordwithnobreaks'.repeat(2);

/** Breaks out of CDATA, an attribute and each raw-text element, then opens an element of its own. */
export const typed = (field: string) =>
  `]]>"></title></textarea></script><x-typed ${field}>${ROOMY.test(field) ? LONG_WORD : ''}`;

/** The element that exists wherever the text was taken for markup. */
export const INJECTED = 'x-typed';

/** The fields whose text is in there, whole and as typed. */
export function fieldsIn(text: string) {
  const named = [...text.matchAll(/<x-typed ([\w-]+)>/g)].map(([, field]) => field);
  return [...new Set(named)].filter((field) => text.includes(typed(field)));
}

/** Every string in parsed JSON or XML. */
export const stringsOf = (value: unknown): string =>
  typeof value === 'object' && value
    ? Object.values(value).map(stringsOf).join('\n')
    : String(value);
