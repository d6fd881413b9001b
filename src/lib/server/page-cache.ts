import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';

interface Entry {
  version: string;
  headers: Headers;
  body: Buffer<ArrayBuffer>;
}

/** Guests' pages. Each is good for as long as the API reports the content version it was made at. */
export function createPageCache(maxBytes: number) {
  const entries = new LRUCache<string, Entry>({
    maxSize: maxBytes,
    sizeCalculation: ({ body }, key) => body.length + key.length,
  });

  return async function answer(request: Request, version: string, render: () => Promise<Response>) {
    const { pathname, search } = new URL(request.url);
    let entry = entries.get(pathname + search);

    if (entry?.version !== version) {
      const response = await render();
      if (response.status !== 200) return response;
      const body = Buffer.from(await response.arrayBuffer());
      const headers = new Headers(response.headers);
      headers.set(
        'etag',
        `W/"${createHash('sha256').update(body).digest('base64url').slice(0, 22)}"`,
      );
      headers.set('cache-control', 'public, no-cache');
      headers.set('vary', 'Cookie');
      entry = { version, headers, body };
      // The answer to HEAD may have no body.
      if (request.method === 'GET') entries.set(pathname + search, entry);
    }

    const { headers, body } = entry;
    // A proxy may have taken the weakness mark off the tag.
    const isCurrent = request.headers
      .get('if-none-match')
      ?.includes(headers.get('etag')?.slice(2) ?? '');
    return isCurrent
      ? new Response(null, { status: 304, headers })
      : new Response(body, { headers });
  };
}
