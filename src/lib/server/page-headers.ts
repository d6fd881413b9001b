import type { APIContext } from 'astro';
import { GUARDS, isCached, isEmbed } from './guards.ts';

const POLICY = 'content-security-policy';

/** Adds to what the front door sends, and to the policy that Astro writes for each page. */
export function setPageHeaders({ locals, routePattern }: APIContext, { headers }: Response) {
  // A redirect, a fragment or a text file has no policy, and runs no script.
  if (headers.has(POLICY) && locals.scriptLink) headers.set('link', locals.scriptLink);
  const policy = headers.get(POLICY) ?? "default-src 'none'; frame-ancestors 'none'";
  const mayBeFramed = isEmbed(routePattern) && !locals.failure;
  headers.set(POLICY, mayBeFramed ? policy.replace(/frame-ancestors 'none';?/, '') : policy);

  // Public pages go without an opener policy, or a link in a sandboxed embed could not open them.
  // Browsers accept one only over https.
  const guard = GUARDS[routePattern];
  if (guard && !isCached(guard) && !locals.failure && locals.site.url.startsWith('https:')) {
    headers.set('cross-origin-opener-policy', 'same-origin');
  }
}
