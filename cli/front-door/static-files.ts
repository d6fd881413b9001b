import { existsSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { REQUEST_ID_HEADER } from '../../api/platform/http/visit.ts';
import type { Log } from '../../api/platform/log.ts';
import { archiveBuild } from './earlier-builds.ts';

type PageHeaders = { pathname: string; headers: { key: string; value: string }[] }[];

const HASHED = '/_astro/';
const HASHED_FILE = /^\/_astro\/(\w[\w.-]*)(\?|$)/;

/** A page loads a dozen of these files, and these headers tell nothing about any of them. */
const NEEDLESS_HEADERS = ['referrer-policy', REQUEST_ID_HEADER];

function setHashedHeaders(response: ServerResponse) {
  for (const name of NEEDLESS_HEADERS) response.removeHeader(name);
  // Only HTTP/1.0 has to be told that its connection stays open.
  if (response.req.httpVersion === '1.1') response.removeHeader('connection');
  // An embed in a sandboxed frame has no origin, so its scripts are cross-origin requests.
  response.setHeader('access-control-allow-origin', '*');
  response.setHeader('cache-control', 'max-age=31536000, immutable');
}

function currentFiles(builtSite: URL) {
  const prerendered = JSON.parse(
    readFileSync(new URL('_headers.json', builtSite), 'utf8'),
  ) as PageHeaders;

  const folder = fileURLToPath(new URL('client', builtSite));
  const compressed = { brotli: true, gzip: true };
  // These never change, so a tag would only add to each one's weight.
  const serveHashed = sirv(folder, { ...compressed, extensions: [], setHeaders: setHashedHeaders });
  const serveNamed = sirv(folder, {
    ...compressed,
    etag: true,
    extensions: ['html'],
    setHeaders(response, path) {
      // The worker and the shell keep their addresses from one build to the next.
      const isPicture = /\.(png|svg)$/.test(path);
      response.setHeader('cache-control', isPicture ? 'public, max-age=86400' : 'no-cache');
      const page = prerendered.find(({ pathname }) => path.startsWith(pathname));
      for (const { key, value } of page?.headers ?? []) response.setHeader(key, value);
    },
  });
  return (request: IncomingMessage, response: ServerResponse, otherwise: () => void) =>
    (request.url?.startsWith(HASHED) ? serveHashed : serveNamed)(request, response, otherwise);
}

/** Serves the build's files, the worker and the shell among them, and earlier builds' scripts. */
export async function staticFiles(builtSite: URL, archive: string, log: Log) {
  const serveCurrent = currentFiles(builtSite);
  const hashedFiles = fileURLToPath(new URL(`client${HASHED}`, builtSite));
  const folders = await archiveBuild(hashedFiles, archive).catch((error: unknown) => {
    log.warn(`Pages left open may need a reload after an upgrade: ${String(error)}`);
    return [];
  });
  // Another process may prune a folder, so each request looks for its file.
  const earlier = folders.map((folder) => ({
    has: (name: string) => existsSync(join(folder, name)),
    serve: sirv(folder, { dev: true, extensions: [], setHeaders: setHashedHeaders }),
  }));

  return (request: IncomingMessage, response: ServerResponse, otherwise: () => void) =>
    serveCurrent(request, response, () => {
      const name = HASHED_FILE.exec(request.url ?? '')?.[1];
      const build = name && earlier.find(({ has }) => has(name));
      if (!build) return otherwise();
      request.url = `/${name}`;
      build.serve(request, response);
    });
}
