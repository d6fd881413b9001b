import { brotliCompressSync, constants } from 'node:zlib';
import type { Page, Request } from '@playwright/test';

/** Loads the page cold and adds up what crossed the wire, headers included, pictures aside. */
export async function weighPage(page: Page, url: string) {
  const requests: Request[] = [];
  page.on('request', (request) => requests.push(request));
  const response = await page.goto(url, { waitUntil: 'networkidle' });

  // Scripts inside the HTML count as JavaScript too, compressed as the server compresses pages.
  const inline =
    (await response?.text())?.match(/<script(?![^>]*ld\+json)[^>]*>.*?<\/script>/gs) ?? [];
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5 };
  let scriptBytes = brotliCompressSync(inline.join(''), { params }).length;
  let totalBytes = 0;
  for (const request of requests.filter((each) => !each.url().includes('/media/covers/'))) {
    const { responseBodySize, responseHeadersSize } = await request.sizes();
    totalBytes += responseBodySize + responseHeadersSize;
    if (request.resourceType() === 'script') scriptBytes += responseBodySize + responseHeadersSize;
  }
  return { totalBytes, scriptBytes, types: requests.map((request) => request.resourceType()) };
}
