import type { Platform } from '../platform/index.ts';
import { FetchError } from '../platform/outbound/fetch-error.ts';
import { postOutside } from '../platform/outbound/post.ts';
import { hashToken } from '../platform/secrets.ts';
import { SECOND_MS } from '../platform/units.ts';
import { vapidOf } from './keys.ts';
import type { Outgoing } from './messages.ts';

const ANSWER_MS = 10 * SECOND_MS;
const RETRY_DELAYS_MS = [30, 120, 600, 3600, 21_600].map((seconds) => seconds * SECOND_MS);
const GONE = [404, 410];

async function post(platform: Platform, outgoing: Outgoing, signal: AbortSignal) {
  const { generateRequestDetails } = await import('web-push');
  const { subscription, message, isLive, expiresAt } = outgoing;
  const { headers, body } = generateRequestDetails(subscription, JSON.stringify(message), {
    vapidDetails: vapidOf(platform),
    TTL: Math.max(0, Math.ceil((expiresAt - Date.now()) / SECOND_MS)),
    urgency: isLive ? 'high' : 'normal',
    // The service keeps one message of a topic for a device that is away.
    topic: hashToken(outgoing.id).slice(0, 32),
  });
  return postOutside(platform.config, new URL(subscription.endpoint), body, { headers, signal });
}

/** Sends one message, and gives the time of the next try if there is to be one. */
export async function attempt(platform: Platform, outgoing: Outgoing, stopping: AbortSignal) {
  const deadline = AbortSignal.timeout(ANSWER_MS);
  try {
    await post(platform, outgoing, AbortSignal.any([stopping, deadline]));
    return undefined;
  } catch (error) {
    if (stopping.aborted) return Date.now();
    const {
      status = 0,
      isLasting,
      retryAfterMs = 0,
    } = error instanceof FetchError ? error.facts : {};
    const { id, endpoint } = outgoing.subscription;
    if (GONE.includes(status)) {
      await platform.db.deleteFrom('push_subscriptions').where('id', '=', id).execute();
      return undefined;
    }
    const delayMs = RETRY_DELAYS_MS[outgoing.attempts - 1];
    const retryAt = delayMs && !isLasting ? Date.now() + Math.max(delayMs, retryAfterMs) : Infinity;
    if (retryAt < outgoing.expiresAt) return retryAt;
    const cause = status || String(error);
    platform.log.warn({ service: new URL(endpoint).host, cause }, 'A push message was given up');
    return undefined;
  }
}
