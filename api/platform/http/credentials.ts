import { timingSafeEqual } from 'node:crypto';
import type { Context } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import type { Config } from '../config.ts';
import { hashToken, newToken } from '../secrets.ts';
import { DAY_MS, SECOND_MS } from '../units.ts';
import { Problem } from './problem.ts';

export const AUTH_COOKIE = 'auth-token';
export const CSRF_COOKIE = 'XSRF-TOKEN';
export const CSRF_HEADER = 'x-xsrf-token';
export const CSRF_FIELD = '_csrf';

export const SESSION_LIFETIME_MS = 90 * DAY_MS;

export interface Credentials {
  token: string;
  source: 'bearer' | 'cookie';
}

export function readCredentials(http: Context): Credentials | undefined {
  const bearer = /^Bearer +(\S+)$/i.exec(http.req.header('authorization') ?? '')?.[1];
  if (bearer) return { token: bearer, source: 'bearer' };
  const cookie = getCookie(http, AUTH_COOKIE);
  return cookie ? { token: cookie, source: 'cookie' } : undefined;
}

const cookieOptions = ({ siteUrl }: Config, lifetimeMs: number) =>
  ({
    path: '/',
    sameSite: 'Lax',
    secure: siteUrl.startsWith('https:'),
    maxAge: lifetimeMs / SECOND_MS,
  }) as const;

/** Null signs the browser out. */
export function setAuthCookie(http: Context, config: Config, token: string | null) {
  const options = cookieOptions(config, token ? SESSION_LIFETIME_MS : 0);
  setCookie(http, AUTH_COOKIE, token ?? '', { ...options, httpOnly: true });
}

/** Keeps a token that is already there, since forms in other tabs carry it. */
export function setCsrfCookie(http: Context, config: Config) {
  const token = getCookie(http, CSRF_COOKIE)?.match(/^[\w-]{43}$/)?.[0] ?? newToken();
  setCookie(http, CSRF_COOKIE, token, cookieOptions(config, SESSION_LIFETIME_MS));
}

export function requireCsrfToken(http: Context, echoed: unknown) {
  const expected = getCookie(http, CSRF_COOKIE);
  // A sibling subdomain can plant cookies, so the browser's own word on the sender counts too.
  const sender = http.req.header('sec-fetch-site') ?? 'none';
  const digest = (token: string) => Buffer.from(hashToken(token));
  const matches =
    expected && typeof echoed === 'string' && timingSafeEqual(digest(expected), digest(echoed));
  if (matches && ['same-origin', 'none'].includes(sender)) return;
  throw new Problem(
    403,
    'The CSRF token is missing or wrong. Reload the page and try again; from a program, call ' +
      'GET /api/csrf-cookie and echo the XSRF-TOKEN cookie in X-XSRF-TOKEN.',
  );
}
