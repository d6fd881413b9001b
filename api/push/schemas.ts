import { ECDH } from 'node:crypto';
import { z } from '@hono/zod-openapi';
import { webAddress } from '../platform/http/fields.ts';
import { CURVE } from './keys.ts';

function isOnCurve(key: string) {
  try {
    return ECDH.convertKey(key, CURVE, 'base64url').length === 65;
  } catch {
    return false;
  }
}

const NOT_A_KEY = 'Give the key as the browser made it, in base64url.';
const key = (length: number) =>
  z
    .string()
    .overwrite((value) => value.replace(/={1,2}$/, ''))
    .regex(new RegExp(`^[\\w-]{${length}}$`), NOT_A_KEY);

/** What a browser's `PushSubscription.toJSON()` gives. */
export const subscriptionSchema = z.object({
  endpoint: webAddress,
  keys: z.object({ p256dh: key(87).refine(isOnCurve, NOT_A_KEY), auth: key(22) }),
});

export const stateSchema = z.object({
  public_key: z.string().describe('The `applicationServerKey` to subscribe with.'),
  endpoint: z.string().nullable().describe("Where this login's messages go, if anywhere."),
});

export type Subscription = z.output<typeof subscriptionSchema>;
export type PushState = z.output<typeof stateSchema>;
