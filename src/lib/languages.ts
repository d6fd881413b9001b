const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

export const languageName = (code: string) => names.of(code) ?? code;

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');

/** Every current two-letter language, and the program's own if it is another, by name. */
export function languageOptions(current = 'en') {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
    (code) => names.of(code) && Intl.getCanonicalLocales(code)[0] === code,
  );
  return [...new Set([...codes, current])]
    .map((code) => ({ value: code, label: languageName(code) }))
    .sort((one, other) => one.label.localeCompare(other.label));
}
