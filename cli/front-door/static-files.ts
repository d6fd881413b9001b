import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

type PageHeaders = { pathname: string; headers: { key: string; value: string }[] }[];

export function setHashedHeaders(response: ServerResponse) {
  // An embed in a sandboxed frame has no origin, so its scripts are cross-origin requests.
  response.setHeader('access-control-allow-origin', '*');
  response.setHeader('cache-control', 'public, max-age=31536000, immutable');
}

/** Serves the build's files, among them the service worker and the prerendered shell. */
export function staticFiles(builtSite: URL) {
  const prerendered = JSON.parse(
    readFileSync(new URL('_headers.json', builtSite), 'utf8'),
  ) as PageHeaders;

  return sirv(fileURLToPath(new URL('client', builtSite)), {
    etag: true,
    brotli: true,
    gzip: true,
    extensions: ['html'],
    setHeaders(response, path) {
      if (path.startsWith('/_astro/')) return setHashedHeaders(response);
      // The worker and the shell keep their addresses from one build to the next.
      const isPicture = /\.(png|svg)$/.test(path);
      response.setHeader('cache-control', isPicture ? 'public, max-age=86400' : 'no-cache');
      const page = prerendered.find(({ pathname }) => path.startsWith(pathname));
      for (const { key, value } of page?.headers ?? []) response.setHeader(key, value);
    },
  });
}
