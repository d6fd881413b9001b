import { createHash, timingSafeEqual } from 'node:crypto';
import type { APIContext } from 'astro';
import { CSRF_FIELD } from '../api/client.ts';
import { ApiError } from '../api/error.ts';

/** The adapter stops reading there: see astro.config.mjs. */
const TOO_LARGE = /size limit/i;

const digest = (token: string) => createHash('sha256').update(token).digest();

/** Pages call the API as Bearer, which skips its CSRF check, so every POST is checked here. */
export async function readPostedForm({ request, locals }: APIContext) {
  const form = await request.formData().catch((error: unknown) => {
    if (TOO_LARGE.test(String(error)))
      throw new ApiError(413, { detail: 'A form may hold at most 64 kB.' });
    throw new ApiError(400, { detail: 'The form could not be read. Go back and send it again.' });
  });
  const texts = [...form].filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string',
  );
  const { [CSRF_FIELD]: echoed = '', ...fields } = Object.fromEntries(texts);

  const isOwnPage = ['same-origin', 'none'].includes(
    request.headers.get('sec-fetch-site') ?? 'none',
  );
  if (isOwnPage && locals.csrfToken && timingSafeEqual(digest(echoed), digest(locals.csrfToken))) {
    return fields;
  }
  throw new ApiError(403, {
    detail:
      'This form has expired, or cookies are blocked. Go back, reload the page and try again.',
  });
}
