import { createECDH } from 'node:crypto';
import type { Platform } from '../platform/index.ts';
import { keyedHash } from '../platform/secrets.ts';

export const CURVE = 'prime256v1';

/** The keys follow from the site's secret, so all processes agree and the database holds none. */
export function vapidOf({ secret, config }: Platform) {
  const privateKey = keyedHash(secret, 'web push signing key');
  const pair = createECDH(CURVE);
  pair.setPrivateKey(privateKey, 'base64url');
  return {
    // It names the sender to the service, and must be https (RFC 8292).
    subject: config.siteUrl.replace(/^http:/, 'https:'),
    publicKey: pair.getPublicKey('base64url'),
    privateKey,
  };
}
