import type { APIRoute } from 'astro';

// Every page links to signing in by an address of its own, which leads back to it.
export const GET: APIRoute = ({ locals }) =>
  new Response(
    `User-agent: *\nDisallow: /api/\nDisallow: /login?\n\nSitemap: ${locals.site.url}/sitemap.xml\n`,
    {
      headers: { 'content-type': 'text/plain; charset=utf-8' },
    },
  );
