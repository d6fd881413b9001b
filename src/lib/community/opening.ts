/** Six lines, or 280 characters and the rest of the word. */
const OPENINGS = [/^(?:.*\n){5}.*/u, /^.{280}\S{0,20}/su];

/** Less than this is not worth a tap. */
const LEAST_HIDDEN = 40;

/** The start of a long comment, which is all that a list shows. A short one has none. */
export function openingOf(body: string): string | undefined {
  const opening = OPENINGS.reduce((text, pattern) => pattern.exec(text)?.[0] ?? text, body);
  return body.length - opening.length < LEAST_HIDDEN ? undefined : opening.trimEnd();
}
