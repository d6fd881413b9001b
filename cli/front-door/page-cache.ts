import { hash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { LRUCache } from 'lru-cache';

import { AUTH_COOKIE } from '../../api/platform/http/credentials.ts';
import { ReadyDocument, weakTag } from '../../api/platform/http/ready-document.ts';
import type { Visit } from '../../api/platform/http/visit.ts';
import { MB, SECOND_MS } from '../../api/platform/units.ts';
import type { SiteVersion } from './api-link.ts';

/** How long others wait for one request to render a page again. */
const RENEWAL_MS = SECOND_MS;

/** A page holds for as long as the site is as it was, and for `lifetimeMs` at most. */
export interface Validity {
  site: SiteVersion;
  lifetimeMs?: number;
}

interface Entry {
  site: SiteVersion;
  expiresAt: number;
  route: string | undefined;
  headers: Record<string, string>;
  document: ReadyDocument;
}

const asking = ({ headers }: IncomingMessage) => ({
  headers: { get: (name: string) => headers[name]?.toString() ?? null },
});

const isGuestRead = ({ method, headers }: IncomingMessage) =>
  (method === 'GET' || method === 'HEAD') && !headers.cookie?.includes(AUTH_COOKIE);

/** Guests' pages, answered without Astro. The site's version is read anew for every request. */
export function createPageCache(readVersion: () => Promise<SiteVersion>, maxBytes = 32 * MB) {
  const entries = new LRUCache<string, Entry>({
    maxSize: maxBytes,
    sizeCalculation: ({ document }, address) => document.sizeBytes + address.length,
  });
  /** Pages that were outdated, and that one request is rendering again while the others wait. */
  const renewals = new Map<string, PromiseWithResolvers<undefined>>();

  async function currentEntry(address: string) {
    const site = await readVersion();
    const entry = entries.get(address);
    const isCurrent =
      entry?.site.content_version === site.content_version &&
      entry.site.url === site.url &&
      entry.expiresAt > performance.now();
    return isCurrent ? entry : undefined;
  }

  function endRenewal(address: string, renewal = renewals.get(address)) {
    if (renewals.get(address) === renewal) renewals.delete(address);
    renewal?.resolve(undefined);
  }

  async function entryFor(address: string, response: ServerResponse) {
    const entry = await currentEntry(address);
    if (entry || response.destroyed) return entry;
    const underWay = renewals.get(address);
    if (underWay) return underWay.promise.then(() => currentEntry(address));

    const renewal = Promise.withResolvers<undefined>();
    renewals.set(address, renewal);
    entries.delete(address);
    response.once('close', () => endRenewal(address, renewal));
    // An answer that is queued behind another on its connection may never close.
    setTimeout(() => endRenewal(address, renewal), RENEWAL_MS).unref();
    return undefined;
  }

  return {
    mayAnswer: (request: IncomingMessage, address = request.url ?? '') =>
      isGuestRead(request) && (entries.has(address) || renewals.has(address)),

    /** False if the page has to be rendered after all. */
    async answer(request: IncomingMessage, response: ServerResponse, visit: Visit) {
      // Rendering meets the same fault, and knows how to show it.
      const entry = await entryFor(request.url ?? '', response).catch(() => undefined);
      if (!entry) return false;
      visit.route = entry.route;
      const reply = await entry.document.replyTo(asking(request), entry.headers);
      await reply.writeTo(response);
      return true;
    },

    /** Takes a page that was rendered for a guest, and gives the answer to send. */
    async keep(request: IncomingMessage, { route }: Visit, page: Response, validity: Validity) {
      const body = Buffer.from(await page.arrayBuffer());
      const etag = weakTag(hash('sha256', body, 'buffer'));
      const headers = {
        ...Object.fromEntries(page.headers),
        'cache-control': 'public, no-cache',
        vary: 'Cookie, Accept-Encoding',
      };
      const document = new ReadyDocument(body, { etag });
      const { method, url: address = '' } = request;
      // The answer to HEAD may have no body.
      if (method === 'GET' && isGuestRead(request)) {
        entries.set(address, {
          site: validity.site,
          expiresAt: performance.now() + (validity.lifetimeMs ?? Infinity),
          route,
          headers,
          document,
        });
        endRenewal(address);
      }
      return (await document.replyTo(asking(request), headers)).toResponse();
    },
  };
}
