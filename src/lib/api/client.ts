import { createFetch, FetchError, type FetchOptions } from 'ofetch';
import { ApiError } from './error.ts';
import type { ProblemDocument } from './types.ts';

export const AUTH_COOKIE = 'auth-token';
export const CSRF_COOKIE = 'XSRF-TOKEN';
export const CSRF_FIELD = '_csrf';
export const CSRF_HEADER = 'X-XSRF-TOKEN';

const RETRY_STATUSES = [408, 409, 425, 429, 500, 502, 503, 504];
const FRESH_CSRF_PATHS = ['/login', '/register', '/setup'];

/** What differs between a call from the browser and one made while rendering a page. */
export interface Transport {
  fetch(path: string, init?: RequestInit): Promise<Response>;
  bearerToken?: string;
  readCsrfToken(): string | undefined;
  onSignedOut?(): void;
}

/** The one way that the site reaches the API. */
export function createClient(transport: Transport) {
  const $fetch = createFetch({
    // ofetch is only ever given paths, so its request is always a string.
    fetch: (path, init) => transport.fetch(path as string, init),
    defaults: { baseURL: '/api', credentials: 'same-origin', retryStatusCodes: RETRY_STATUSES },
  });

  async function send<Result>(path: string, options: FetchOptions<'json'>): Promise<Result> {
    const headers = new Headers(options.headers);
    if (transport.bearerToken) headers.set('authorization', `Bearer ${transport.bearerToken}`);
    try {
      return await $fetch<Result>(path, { ...options, headers });
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      // A wrong password is a 401 too, but says nothing of the login that is held.
      if (error.status === 401 && path !== '/login') transport.onSignedOut?.();
      throw new ApiError(error.status ?? 0, error.data as ProblemDocument | undefined, error.cause);
    }
  }

  const get = <Result>(path: string, query?: object) => send<Result>(path, { query, retry: 1 });

  /** A failure is only logged: the call that needed the token then says what is wrong. */
  async function csrfToken({ fresh = false } = {}) {
    if (fresh || !transport.readCsrfToken()) {
      await get('/csrf-cookie').catch((error: unknown) => console.error(error));
    }
    return transport.readCsrfToken();
  }

  async function write<Result>(
    method: 'POST' | 'DELETE',
    path: string,
    body?: object,
    signal?: AbortSignal,
  ) {
    const token = transport.bearerToken
      ? undefined
      : await csrfToken({ fresh: FRESH_CSRF_PATHS.includes(path) });
    return send<Result>(path, {
      method,
      body,
      signal,
      retry: 0,
      headers: token ? { [CSRF_HEADER]: token } : {},
    });
  }

  return {
    csrfToken,
    get,
    post: <Result = undefined>(path: string, body?: object, signal?: AbortSignal) =>
      write<Result>('POST', path, body, signal),
    delete: (path: string, signal?: AbortSignal) =>
      write<undefined>('DELETE', path, undefined, signal),
  };
}

export type Client = ReturnType<typeof createClient>;

/** Ids come from the address bar, so they are kept to one path segment. */
export const segment = (id = '') => encodeURIComponent(id);
