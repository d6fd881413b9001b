/** What went wrong, as a sentence for an operator. */
export function causeOf(error: unknown): string {
  // A name with two addresses, such as localhost, fails with no message of its own.
  if (error instanceof AggregateError && error.errors.length > 0) return causeOf(error.errors[0]);
  const text = error instanceof Error ? error.message : String(error);
  return `${text.trim().replace(/\.$/, '')}.`;
}

export const codeOf = (error: unknown) => (error as { code?: string } | undefined)?.code ?? '';
