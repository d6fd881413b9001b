import { existsSync, readdirSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { StartError, type Config } from '../../api/platform/config.ts';
import type { Log } from '../../api/platform/log.ts';
import type { Validity } from './page-cache.ts';
import { staticFiles } from './static-files.ts';

/** What the site's middleware finds in `Astro.locals`. */
export interface PageLocals {
  fetchApi(path: string, init?: RequestInit): Promise<Response>;
  visit: { requestId: string; route?: string };
  keepPage(page: Response, validity: Validity): Promise<Response>;
  scriptLink?: string;
  logError(error: unknown, message: string): void;
}

export type Pages = (
  request: IncomingMessage,
  response: ServerResponse,
  locals: PageLocals,
) => void;

type AstroHandler = (
  request: IncomingMessage,
  response: ServerResponse,
  next: () => void,
  locals: PageLocals,
) => Promise<void>;

/** This file runs as dist/server/cli/front-door/pages.js. */
const BUILT_SITE = new URL('../../../site/', import.meta.url);

export async function loadBuiltPages({ dataDir }: Config, log: Log): Promise<Pages> {
  const entry = new URL('server/entry.mjs', BUILT_SITE);
  if (!existsSync(entry)) throw new StartError('The site is not built. Start it with `npm start`.');
  const { handler } = (await import(entry.href)) as { handler: AstroHandler };

  const serveStatic = await staticFiles(BUILT_SITE, join(dataDir, 'builds'), log);

  // Pages reach this file only through an import, so naming it here saves a round trip.
  const listenerScript = readdirSync(new URL('client/_astro', BUILT_SITE)).find((name) =>
    /^listener\..*\.js$/.test(name),
  );

  const scriptLink = listenerScript && `</_astro/${listenerScript}>; rel=modulepreload`;

  return (request, response, locals) => {
    function render(otherwise: () => void) {
      void handler(request, response, otherwise, { ...locals, scriptLink });
    }
    // Left to itself, the adapter renders the not-found page without our locals.
    function renderNotFound() {
      request.url = '/404';
      render(() => response.writeHead(404).end());
    }
    serveStatic(request, response, () => render(renderNotFound));
  };
}
