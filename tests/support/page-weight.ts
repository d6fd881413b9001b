import { randomInt } from 'node:crypto';
import { brotliCompressSync, constants } from 'node:zlib';
import type { Page, Request } from '@playwright/test';

const PICTURES = /\/media\/(covers|pictures)\//;
const LETTERS = 'etaoinshrdlu';

/** Made-up words, since repeated text would compress to nothing. */
export function prose(length: number) {
  const word = () =>
    Array.from({ length: randomInt(2, 8) }, () => LETTERS[randomInt(LETTERS.length)]).join('');
  let text = word();
  while (text.length < length) text += ` ${word()}`;
  return text.slice(0, length).trim();
}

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
  for (const request of requests.filter((each) => !PICTURES.test(each.url()))) {
    const { responseBodySize, responseHeadersSize } = await request.sizes();
    totalBytes += responseBodySize + responseHeadersSize;
    if (request.resourceType() === 'script') scriptBytes += responseBodySize + responseHeadersSize;
  }
  return { totalBytes, scriptBytes, types: requests.map((request) => request.resourceType()) };
}
