import type { APIRoute } from 'astro';
import { webManifestOf } from '../lib/server/web-manifest.ts';

export const GET: APIRoute = ({ locals }) =>
  Response.json(webManifestOf(locals.site), {
    headers: { 'content-type': 'application/manifest+json' },
  });
