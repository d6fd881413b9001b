import type { APIContext, MiddlewareNext } from 'astro';
import { defineMiddleware } from 'astro:middleware';
import { ApiError } from './lib/api/error.ts';
import { GUEST, KEEP_HEADER, VISITOR_HEADER } from './lib/app/saved-pages.ts';
import { GUARDS, isCached, isEmbed, judge } from './lib/server/guards.ts';
import { setPageHeaders } from './lib/server/page-headers.ts';
import { readPostedForm } from './lib/server/posted-form.ts';
import { UNKNOWN_SITE } from './lib/server/unknown-site.ts';
import { identifyVisitor } from './lib/server/visitor.ts';

const ERROR_PAGES = ['/404', '/500'];

const TIMELY_MS = 2000;

async function guardedPage(context: APIContext, next: MiddlewareNext): Promise<Response> {
  const { locals, request, url } = context;
  await identifyVisitor(context).catch((error: unknown) => {
    // Signing out must work in this browser even while the API is away.
    if (context.routePattern !== '/logout') throw error;
    locals.site = UNKNOWN_SITE;
  });

  // A page that is missing from the table does not exist.
  const guard = GUARDS[context.routePattern];
  if (!guard) throw new ApiError(404);
  const verdict = judge(guard, locals.user, url.pathname + url.search);
  if (verdict === 'forbid') throw new ApiError(403, { detail: 'This page is for admins.' });
  if (verdict !== 'allow') return context.redirect(verdict.redirect);

  const isRead = request.method === 'GET' || request.method === 'HEAD';
  if (!isRead) locals.posted = await readPostedForm(context);

  // Every other page has a form, if only the one that signs out.
  if (locals.user || !isCached(guard)) await locals.api.csrfToken();
  return next();
}

async function errorPage(context: APIContext, error: unknown): Promise<Response> {
  const isExplained = error instanceof ApiError;
  // In development, Astro shows the error with its source.
  if (!isExplained && import.meta.env.DEV) throw error;
  const status = isExplained ? error.status || 502 : 500;
  if (status >= 500) context.locals.logError(error, 'A page failed');
  context.locals.failure = { status, message: isExplained ? error.message : undefined };
  const address = new URL(status === 404 ? '/404' : '/500', context.url);
  const page = await context.rewrite(new Request(address, { headers: context.request.headers }));
  if (status === 503) page.headers.set('retry-after', '5');
  // Astro gives its 500 page that status whatever it shows.
  return new Response(page.body, { status, headers: page.headers });
}

/** Tells the service worker whose page this is, and whether to keep it. */
function labelForWorker({ locals, routePattern }: APIContext, { status, headers }: Response) {
  // A failing server may not know who is asking.
  if (status >= 500 || isEmbed(routePattern)) return;
  headers.set(VISITOR_HEADER, locals.user?.id ?? GUEST);
  if (isCached(GUARDS[routePattern])) headers.set(KEEP_HEADER, '1');
}

export const onRequest = defineMiddleware(async (context, next) => {
  const { locals } = context;
  if (context.isPrerendered) {
    Object.assign(locals, { site: UNKNOWN_SITE, user: null });
    return next();
  }
  locals.visit.route ??= context.routePattern;
  let response: Response;
  if (ERROR_PAGES.includes(context.routePattern)) {
    // They must render even when the API is what failed.
    if (!locals.failure) await identifyVisitor(context).catch(() => undefined);
    response = await next();
  } else {
    response = await guardedPage(context, next).catch((error: unknown) =>
      errorPage(context, error),
    );
  }

  setPageHeaders(context, response);
  labelForWorker(context, response);

  const cookies = locals.apiCookies.splice(0);
  for (const cookie of cookies) response.headers.append('set-cookie', cookie);

  const guard = GUARDS[context.routePattern];
  const isForEveryGuest = isCached(guard) && !locals.user && !locals.posted && cookies.length === 0;
  if (isForEveryGuest && response.status === 200 && import.meta.env.PROD) {
    const lifetimeMs = guard === 'timely' ? TIMELY_MS : undefined;
    return locals.keepPage(response, { site: locals.site, lifetimeMs });
  }
  if (cookies.length > 0 || !response.headers.has('cache-control')) {
    response.headers.set('cache-control', 'private, no-store');
  }
  return response;
});
