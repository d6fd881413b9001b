import { subtle } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { httpDate, isNotModified, type Validators } from '../platform/http/conditional.ts';
import type { Platform } from '../platform/index.ts';
import { MB, SECOND_MS } from '../platform/units.ts';
import { loadSite } from '../site/index.ts';

export interface XmlDocument {
  body: Buffer<ArrayBuffer>;
  modifiedAt?: number;
}

interface Entry extends Validators {
  version: string;
  body: Buffer<ArrayBuffer>;
}

/** Builds each document once per content version, and answers conditional requests for it. */
export function createDocumentCache() {
  const entries = new LRUCache<string, Entry>({
    maxSize: 32 * MB,
    sizeCalculation: ({ body }) => body.length,
  });

  const underWay = new Map<string, Promise<Entry>>();

  async function store(key: string, version: string, build: () => Promise<XmlDocument>) {
    const { body, modifiedAt } = await build();
    const digest = Buffer.from(await subtle.digest('SHA-256', body));
    // Weak, because the same tag stands for the compressed forms too.
    const etag = `W/"${digest.toString('base64url').slice(0, 22)}"`;
    const entry: Entry = { version, body, etag, modifiedAt };
    entries.set(key, entry);
    return entry;
  }

  async function current({ db }: Platform, key: string, build: () => Promise<XmlDocument>) {
    // Read before building: a change in between then makes the entry stale, never wrong.
    const { content_version: version } = await loadSite(db);
    const cached = entries.get(key);
    if (cached?.version === version) return cached;

    // Apps that ask while a long feed is being built share that work.
    const task = `${version} ${key}`;
    const entry =
      underWay.get(task) ?? store(key, version, build).finally(() => underWay.delete(task));
    underWay.set(task, entry);
    return entry;
  }

  return async function send(
    platform: Platform,
    request: Request,
    {
      key,
      contentType,
      build,
    }: { key: string; contentType: string; build: () => Promise<XmlDocument> },
  ): Promise<Response> {
    const entry = await current(platform, key, build);
    const headers = new Headers({
      etag: entry.etag,
      'cache-control': 'public, no-cache',
      // Web-based podcast apps and validators read feeds from their own origin.
      'access-control-allow-origin': '*',
    });
    if (entry.modifiedAt) {
      // Dates have whole seconds, so one from the running second could hide a further change in it.
      headers.set('last-modified', httpDate(Math.min(entry.modifiedAt, Date.now() - SECOND_MS)));
    }
    if (isNotModified(request, entry)) return new Response(null, { status: 304, headers });

    headers.set('content-type', `${contentType}; charset=utf-8`);
    headers.set('content-length', String(entry.body.length));
    return new Response(entry.body, { headers });
  };
}
