import { randomInt } from 'node:crypto';
import { brotliCompressSync, constants } from 'node:zlib';
import type { Page, Request } from '@playwright/test';

const PICTURES_AND_AUDIO = /\/media\//;
const LETTERS = 'etaoinshrdlu';

/** Made-up words, since repeated text would compress to nothing. */
export function prose(length: number) {
  const word = () =>
    Array.from({ length: randomInt(2, 8) }, () => LETTERS[randomInt(LETTERS.length)]).join('');
  let text = word();
  while (text.length < length) text += ` ${word()}`;
  return text.slice(0, length).trim();
}

/** Plays, since the player waits for sound. A member's app syncs as it starts, and again on Play. */
export async function hydrateAll(page: Page) {
  const synced = (times: number) =>
    page.waitForFunction(
      (times) =>
        performance
          .getEntriesByType('resource')
          .filter(({ name }) => name.includes('/api/listening')).length >= times,
      times,
    );
  await synced(1);
  await page.getByRole('button', { name: /^Play/ }).first().click();
  await page.getByRole('region', { name: 'Player' }).waitFor();
  await page.waitForFunction(() => !document.querySelector('astro-island[ssr]'));
  await synced(2);
}

/**
 * Loads the page cold, uses it, and adds up what crossed the wire, headers included, pictures and
 * audio aside.
 */
export async function weighPage(page: Page, url: string, use?: (page: Page) => Promise<void>) {
  const requests: Request[] = [];
  page.on('request', (request) => requests.push(request));
  const response = await page.goto(url, { waitUntil: use ? 'load' : 'networkidle' });
  await use?.(page);

  // Scripts inside the HTML count as JavaScript too, compressed as the server compresses pages.
  const inline =
    (await response?.text())?.match(/<script(?![^>]*ld\+json)[^>]*>.*?<\/script>/gs) ?? [];
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5 };
  let scriptBytes = brotliCompressSync(inline.join(''), { params }).length;
  let [totalBytes, apiBytes] = [0, 0];
  for (const request of requests.filter((each) => !PICTURES_AND_AUDIO.test(each.url()))) {
    const { responseBodySize, responseHeadersSize } = await request.sizes();
    const bytes = responseBodySize + responseHeadersSize;
    totalBytes += bytes;
    if (request.resourceType() === 'script') scriptBytes += bytes;
    if (request.url().includes('/api/')) apiBytes += bytes;
  }
  const types = requests.map((request) => request.resourceType());
  return { totalBytes, scriptBytes, apiBytes, types };
}
