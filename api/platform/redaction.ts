const ADDRESS = /\b(?!file:)([a-z]{2,12}:\/\/)(?:[^\s/]*@)?([^\s/?#]*)\S*/gi;
/** Tokens and stream keys have 43 characters, and no id is nearly that long. */
const TOKEN = /[\w-]{43,}/g;
const MAX_CAUSES = 4;

/** Cuts each address to its host: private feeds and push services keep a key in any other part. */
export const withoutAddressKeys = (text: string) => text.replace(ADDRESS, '$1$2');

export const withoutTokens = (text: string) => text.replace(TOKEN, '…');

const scrub = (text: string) => withoutTokens(withoutAddressKeys(text));

/**
 * What the log may keep of an error. Its other fields are left out, since libraries put there the
 * row that was refused, the address that was asked for, or the request with its headers.
 */
export function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { message: scrub(String(error)) };
  const { code } = error as { code?: unknown };
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  return {
    type: error.constructor.name,
    message: scrub(error.message),
    code: typeof code === 'string' || typeof code === 'number' ? code : undefined,
    stack: error.stack && scrub(error.stack),
    cause: cause && depth < MAX_CAUSES ? describeError(cause, depth + 1) : undefined,
  };
}
