import { $session } from '../session.ts';
import { createApi } from './calls.ts';
import { CSRF_COOKIE } from './client.ts';

export const readCsrfCookie = () =>
  new RegExp(`(?:^|; )${CSRF_COOKIE}=([^;]+)`).exec(document.cookie)?.[1];

/** The login is an HttpOnly cookie, so the browser sends it with a CSRF token, never as Bearer. */
export const api = createApi({
  fetch: (path, init) => fetch(path, init),
  readCsrfToken: readCsrfCookie,
  onSignedOut: () => $session.set(null),
});

/** Picks up a login that was made in another tab after this page's had ended. */
export async function renewSession() {
  if (!$session.get()) $session.set(await api.account.current().catch(() => null));
}
