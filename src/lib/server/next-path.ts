// The `next` parameter, which brings a visitor back after signing in or confirming an address.

export const withNext = (path: string, next: string) =>
  next === '/' ? path : `${path}?next=${encodeURIComponent(next)}`;

/** The page's `next` parameter if it is a path on this site, or else the home page. */
export function nextPath(url: URL): string {
  const next = url.searchParams.get('next') ?? '';
  const base = 'http://site.invalid';
  const target = next.startsWith('/') ? URL.parse(next, base) : null;
  // Resolving "/.//host" keeps the origin, yet leaves a path that a browser reads as another.
  if (target?.origin !== base || target.pathname.startsWith('//')) return '/';
  return target.pathname + target.search + target.hash;
}
