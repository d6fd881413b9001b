import { subtle } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { httpDate } from '../platform/http/conditional.ts';
import { ReadyDocument, weakTag } from '../platform/http/ready-document.ts';
import { Reply } from '../platform/http/reply.ts';
import type { Platform } from '../platform/index.ts';
import { MB, SECOND_MS } from '../platform/units.ts';

/** Or the answer to give in its place, which is not kept. */
type Build = () => Promise<XmlDocument | Reply>;

export interface XmlDocument {
  body: Buffer<ArrayBuffer>;
  modifiedAt?: number;
}

interface Entry {
  version: string;
  document: ReadyDocument;
  modifiedAt?: number;
}

/** Builds each document once per content version, and answers conditional requests for it. */
export function createDocumentCache() {
  const entries = new LRUCache<string, Entry>({
    maxSize: 48 * MB,
    sizeCalculation: ({ document }) => document.sizeBytes,
  });

  const underWay = new Map<string, Promise<Entry | Reply>>();

  async function store(key: string, version: string, build: Build) {
    const built = await build();
    if (built instanceof Reply) return built;
    const { body, modifiedAt } = built;
    const etag = weakTag(Buffer.from(await subtle.digest('SHA-256', body)));
    const entry = { version, document: new ReadyDocument(body, { etag, modifiedAt }), modifiedAt };
    entries.set(key, entry);
    return entry;
  }

  async function current({ content }: Platform, key: string, build: Build) {
    // Read before building: a change in between then makes the entry stale, never wrong.
    const { content_version: version } = await content.versions();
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
    { key, contentType, build }: { key: string; contentType: string; build: Build },
  ) {
    const entry = await current(platform, key, build);
    if (entry instanceof Reply) return entry;
    const headers: Record<string, string> = {
      'content-type': `${contentType}; charset=utf-8`,
      'cache-control': 'public, no-cache',
      vary: 'Accept-Encoding',
      // Web-based podcast apps and validators read feeds from their own origin.
      'access-control-allow-origin': '*',
    };
    if (entry.modifiedAt) {
      // Dates have whole seconds, so one from the running second could hide a further change in it.
      headers['last-modified'] = httpDate(Math.min(entry.modifiedAt, Date.now() - SECOND_MS));
    }
    return entry.document.replyTo(request, headers);
  };
}
