import type { Config } from '../platform/config.ts';
import type { Database } from '../platform/database/index.ts';
import { invalid } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { FetchError } from '../platform/outbound/fetch-error.ts';
import { requireAllowed } from '../platform/outbound/guard.ts';
import { isoTime } from '../platform/units.ts';
import { vapidOf } from './keys.ts';
import type { PushState, Subscription } from './schemas.ts';

const MAX_DEVICES = 10;

export const withLogins = (db: Database) =>
  db
    .selectFrom('push_subscriptions')
    .innerJoin('sessions', 'sessions.token_hash', 'push_subscriptions.session_hash');

const devicesOf = (db: Database, userId: string) =>
  withLogins(db).where('user_id', '=', userId).orderBy('push_subscriptions.created_at', 'desc');

export async function getState(platform: Platform, { sessionHash }: Viewer): Promise<PushState> {
  const own = await platform.db
    .selectFrom('push_subscriptions')
    .select('endpoint')
    .where('session_hash', '=', sessionHash)
    .executeTakeFirst();
  return { public_key: vapidOf(platform).publicKey, endpoint: own?.endpoint ?? null };
}

function requireReachable({ fetchHosts }: Config, url: URL) {
  // Only a service that the operator has named may do without TLS.
  if (url.protocol !== 'https:' && !fetchHosts) {
    throw invalid('endpoint', 'Give an address that starts with https://');
  }
  try {
    requireAllowed(url, fetchHosts);
  } catch (error) {
    throw error instanceof FetchError ? invalid('endpoint', error.message) : error;
  }
}

/** Replaces what this login had, and takes the device over from any other login. */
export async function subscribe({ db, config }: Platform, viewer: Viewer, wanted: Subscription) {
  const url = new URL(wanted.endpoint);
  requireReachable(config, url);
  const identity = { session_hash: viewer.sessionHash, endpoint: url.href };
  await db.transaction().execute(async (trx) => {
    const removing = trx.deleteFrom('push_subscriptions');
    await removing.where((eb) => eb.or(identity)).execute();
    // Nobody can switch off a lost phone, so the oldest device makes room.
    const others = await devicesOf(trx, viewer.id).select('id').execute();
    const surplus = others.slice(MAX_DEVICES - 1).map(({ id }) => id);
    if (surplus.length > 0) await removing.where('id', 'in', surplus).execute();
    await trx
      .insertInto('push_subscriptions')
      .values({
        id: newId(),
        ...identity,
        ...wanted.keys,
        service: url.host,
        created_at: Date.now(),
      })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
}

export async function unsubscribe(db: Database, { sessionHash }: Viewer) {
  await db.deleteFrom('push_subscriptions').where('session_hash', '=', sessionHash).execute();
}

/** For the download of a member's data, which holds no key. */
export async function listPushDevices(db: Database, userId: string) {
  const devices = await devicesOf(db, userId)
    .select(['service', 'push_subscriptions.created_at'])
    .execute();
  return devices.map(({ service, created_at }) => ({ service, created_at: isoTime(created_at) }));
}
