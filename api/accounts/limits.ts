import type { RateLimit } from '../platform/rate-limits.ts';
import { HOUR_MS, MINUTE_MS } from '../platform/units.ts';

// Limits by address are loose, since a school or a mobile carrier is many people behind one.
export const LIMITS = {
  loginByAddress: { name: 'login-address', hits: 100, windowMs: 15 * MINUTE_MS },
  loginByAddressAndAccount: { name: 'login-pair', hits: 10, windowMs: 15 * MINUTE_MS },
  loginByAccount: { name: 'login-account', hits: 100, windowMs: HOUR_MS },
  registerByAddress: { name: 'register', hits: 30, windowMs: HOUR_MS },
  tokenByAddress: { name: 'token', hits: 60, windowMs: 15 * MINUTE_MS },
  mailByAddress: { name: 'mail-address', hits: 30, windowMs: HOUR_MS },
  resetMailByAccount: { name: 'mail-reset', hits: 5, windowMs: HOUR_MS },
  verifyMailByAccount: { name: 'mail-verify', hits: 5, windowMs: HOUR_MS },
  addressMailByAccount: { name: 'mail-new-address', hits: 5, windowMs: HOUR_MS },
  passwordByAccount: { name: 'own-password', hits: 10, windowMs: 15 * MINUTE_MS },
  profileByAccount: { name: 'profile', hits: 60, windowMs: HOUR_MS },
} satisfies Record<string, RateLimit>;
