import { HOUR_MS, SECOND_MS } from '../../units.ts';
import type { BucketSettings } from '../settings.ts';
import { pathOf, sign } from './signing.ts';

const HOUR_SECONDS = HOUR_MS / SECOND_MS;

/**
 * An address that works for one to two hours. It is dated from the start of the hour, so that all
 * listeners get the same one and a CDN can answer them from one copy.
 */
export function signedLink(settings: BucketSettings, key: string, contentType: string) {
  if (!settings.delivery) return undefined;
  const { origin, signedFor } = settings.delivery;
  const hour = new Date(Date.now() - (Date.now() % HOUR_MS));
  const { path = '' } = sign(settings, {
    host: new URL(signedFor).host,
    signQuery: true,
    path: pathOf(settings, key, {
      'response-content-type': contentType,
      'response-cache-control': `max-age=${HOUR_SECONDS}`,
      'X-Amz-Date': hour.toISOString().replace(/[-:]|\.000/g, ''),
      'X-Amz-Expires': String(2 * HOUR_SECONDS),
    }),
  });
  return origin + path;
}
