import { $session } from '../session.ts';
import { CSRF_COOKIE, type Transport } from './client.ts';

export const readCsrfCookie = () =>
  new RegExp(`(?:^|; )${CSRF_COOKIE}=([^;]+)`).exec(document.cookie)?.[1];

/** The login is an HttpOnly cookie, so the browser sends it with a CSRF token, never as Bearer. */
export const transport: Transport = {
  fetch: (path, init) => fetch(path, init),
  readCsrfToken: readCsrfCookie,
  onSignedOut() {
    $session.set(null);
    dispatchEvent(new Event('skywave:signed-out'));
  },
};
