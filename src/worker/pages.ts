import type { RouteHandlerCallbackOptions, RouteMatchCallbackOptions } from 'workbox-core';
import { matchPrecache } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import type { Leaving } from '../lib/app/saved-pages.ts';
import { after } from './after.ts';
import { copyOf, noteAnswer, noteLeaving } from './copies.ts';

declare const self: ServiceWorkerGlobalScope;

const COPY_AFTER_MS = 3000;
const OFFLINE_PAGE_AFTER_MS = 6000;
const SLOW_PAGE_MS = 60_000;

/** What a proxy answers for a server that is away. */
const UNREACHABLE = [502, 503, 504];

const NOT_PAGES = /^\/(api|media|stream|embed|search\/suggestions)(\/|$)|\.\w+$/;

/** Pages that did come, but too late. They get longer, or a poor link could never open them. */
const slowPages = new Set<string>();

/** The router asks with a plain fetch. Scripts that want only the server's word follow no redirect. */
function isForPage({ request, url, sameOrigin }: RouteMatchCallbackOptions) {
  const isRouter = request.destination === '' && request.redirect === 'follow';
  return (
    sameOrigin && !NOT_PAGES.test(url.pathname) && (request.destination === 'document' || isRouter)
  );
}

/** Waits for the whole page, since a link can also die halfway through one. */
async function fetchPage({ request, event }: RouteHandlerCallbackOptions) {
  const askedAt = Date.now();
  const response = await fetch(request);
  if (!response.headers.get('content-type')?.startsWith('text/html')) return response;
  await response.clone().arrayBuffer();
  if (Date.now() - askedAt > OFFLINE_PAGE_AFTER_MS) slowPages.add(request.url);
  // A full disk costs only the copy.
  event.waitUntil(noteAnswer(response.clone(), askedAt).catch(console.warn));
  return response;
}

async function answer(options: RouteHandlerCallbackOptions): Promise<Response> {
  const { request, event } = options;
  const limit = after(slowPages.delete(request.url) ? SLOW_PAGE_MS : OFFLINE_PAGE_AFTER_MS);
  const fetched = fetchPage(options).catch(() => undefined);
  event.waitUntil(fetched);

  const prompt = await Promise.race([fetched, after(COPY_AFTER_MS)]);
  if (prompt && !UNREACHABLE.includes(prompt.status)) return prompt;
  const copy = await copyOf(request.url);
  if (copy) return copy;

  const late = await Promise.race([fetched, limit]);
  // The site's own error page names the cause, where the offline page would blame the visitor.
  if (late && (!UNREACHABLE.includes(late.status) || late.headers.has('x-request-id'))) return late;
  const offlinePage = await matchPrecache('/offline');
  // A response of its own, so that the address stays the one that was asked for.
  return offlinePage ? new Response(offlinePage.body, offlinePage) : (late ?? Response.error());
}

/** The network first, then the last copy, then the offline page. */
export function answerPages() {
  registerRoute(isForPage, answer);
  self.addEventListener('message', (event) => {
    const { leftMemberId } = Object(event.data) as Partial<Leaving>;
    if (leftMemberId) event.waitUntil(noteLeaving(leftMemberId, Date.now()));
  });
}
