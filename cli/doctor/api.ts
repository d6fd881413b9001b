import { z } from 'zod';
import { causeOf } from '../../api/platform/cause.ts';
import type { Config } from '../../api/platform/config.ts';
import { SECOND_MS } from '../../api/platform/units.ts';
import { fault, ok, type Findings } from './finding.ts';
import { isLoopback } from './site-address.ts';

const siteSchema = z.object({ url: z.string(), content_version: z.string() });

export const ask = (address: string) =>
  fetch(address, { signal: AbortSignal.timeout(5 * SECOND_MS), redirect: 'manual' });

/** What a Skywave at this origin says of itself, or nothing if another program answers. */
export async function askSite(origin: string) {
  const response = await ask(`${origin}/api/site`);
  const site = siteSchema.safeParse(await response.json().catch(() => undefined)).data;
  return { status: response.status, site };
}

export async function* checkApi({ siteUrl, port }: Config, apiUrl: string): Findings {
  const target = new URL(apiUrl);
  if (isLoopback(target.hostname) && target.port === String(port)) {
    yield fault('API_URL names this process itself.', "Give the API's own port, or unset API_URL.");
    return;
  }
  try {
    const { status, site } = await askSite(apiUrl);
    if (!site) {
      const remedy = 'Point API_URL at a process with the api role, and run doctor there.';
      yield fault(`${apiUrl} answers with status ${status}, but not as a working API.`, remedy);
    } else if (site.url !== siteUrl) {
      const remedy = 'Give every process the same SITE_URL.';
      yield fault(`The API makes links to ${site.url}, and this process to ${siteUrl}.`, remedy);
    } else yield ok(`The API at ${apiUrl} is ready.`);
  } catch (error) {
    const cause = causeOf((error as Error).cause ?? error);
    yield fault(`${apiUrl} cannot be reached: ${cause}`, 'Start the API, or correct API_URL.');
  }
}
