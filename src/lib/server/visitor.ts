import type { APIContext } from 'astro';
import { createApi } from '../api/calls.ts';
import { AUTH_COOKIE, CSRF_COOKIE } from '../api/client.ts';
import { ApiError } from '../api/error.ts';
import { isEmbed } from './guards.ts';

/** Anything else is not one of our tokens, and may not even be a legal header value. */
const asToken = (value?: string) => value?.match(/^[\w-]+$/)?.[0];

/** Gives the page a client that acts as this visitor, and passes on the cookies that it is set. */
export function connect({ locals, cookies }: APIContext, bearerToken?: string) {
  locals.csrfToken = asToken(cookies.get(CSRF_COOKIE)?.value);
  return createApi({
    bearerToken,
    readCsrfToken: () => locals.csrfToken,
    async fetch(path, init) {
      const headers = new Headers(init?.headers);
      if (locals.csrfToken) headers.set('cookie', `${CSRF_COOKIE}=${locals.csrfToken}`);
      const response = await locals.fetchApi(path, { ...init, headers });
      for (const cookie of response.headers.getSetCookie()) {
        locals.apiCookies.push(cookie);
        const [name, value] = cookie.split(/[=;]/);
        if (name === CSRF_COOKIE) locals.csrfToken = value;
      }
      return response;
    },
  });
}

export function forgetLogin({ locals }: Pick<APIContext, 'locals'>) {
  locals.apiCookies.push(`${AUTH_COOKIE}=; Max-Age=0; Path=/`);
}

/** Fills `locals` with the API client, the site and who is asking. */
export async function identifyVisitor(context: APIContext) {
  const { locals, cookies } = context;
  const token = isEmbed(context.routePattern)
    ? undefined
    : asToken(cookies.get(AUTH_COOKIE)?.value);
  locals.apiCookies = [];
  locals.user = null;
  locals.api = connect(context, token);

  // Only a refusal ends the login; an API that is out of reach signs nobody out.
  function asGuest(error: unknown) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    forgetLogin(context);
    locals.api = connect(context);
    return null;
  }
  [locals.site, locals.user] = await Promise.all([
    locals.api.site(),
    token ? locals.api.account.current().catch(asGuest) : null,
  ]);
}
