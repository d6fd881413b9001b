import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { DAY_MS, isoTime } from '../platform/units.ts';
import { listOnAir } from './broadcasts.ts';
import { getOwnRadioProgram, mayAllow } from './stopping.ts';

/** What the team needs to see of a radio program's broadcasting. */
export async function describeControlRoom(platform: Platform, viewer: Viewer, programId: string) {
  const { db } = platform;
  const program = await getOwnRadioProgram(platform, viewer, programId);
  const [broadcast = null] = await listOnAir(platform, viewer, programId);
  const key = await db
    .selectFrom('stream_keys')
    .select('created_at')
    .where((eb) => eb.and({ program_id: programId, user_id: viewer.id }))
    .executeTakeFirst();
  const refusals = await db
    .selectFrom('source_refusals')
    .select(['reason', 'detail', 'created_at'])
    .where('program_id', '=', programId)
    .where('created_at', '>', Date.now() - DAY_MS)
    .orderBy('created_at', 'desc')
    .execute();
  const stopped = await db
    .selectFrom('stopped_hosts')
    .innerJoin('users', 'users.id', 'stopped_hosts.user_id')
    .select(['user_id', 'stopped_by', 'lifted_by', 'handle', 'name'])
    .where('program_id', '=', programId)
    .execute();

  return {
    broadcast,
    key_created_at: key ? isoTime(key.created_at) : null,
    refusals: refusals.map((refusal) => ({ ...refusal, created_at: isoTime(refusal.created_at) })),
    stopped_hosts: stopped.map((stop) => ({
      id: stop.user_id,
      user_id: stop.handle,
      name: stop.name,
      can_allow: mayAllow(viewer, program, stop),
    })),
  };
}
