// What a move would take, and what stands in its way.
import { AUDIO_FILE, storageUse } from '../media/index.ts';
import { failed, passed, warning, type Check } from '../platform/checklist.ts';
import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import { describeBytes } from '../platform/units.ts';
import { isProofOutdated } from '../podcasts/index.ts';
import { askOldAddress, leadsHere, type OldAddress } from './old-address.ts';
import { findOwner, requireSource } from './queries.ts';
import { siteCheck } from './redirect-checklist.ts';
import type { MoveInPlan } from './schemas.ts';

/** 128 kb/s, the usual bitrate of a podcast. */
const BYTES_PER_SECOND = 16_000;
/** Feeds that do not know a length state 0, 1 or the duration. No speech fits in 8 kb/s. */
const MIN_BYTES_PER_SECOND = 1000;

function estimateBytes(statedBytes: number | null, seconds: number | null) {
  const bytes = statedBytes ?? 0;
  const isCredible = bytes >= (seconds ?? 1) * MIN_BYTES_PER_SECOND && bytes <= AUDIO_FILE.maxBytes;
  return isCredible ? bytes : Math.min((seconds ?? 0) * BYTES_PER_SECOND, AUDIO_FILE.maxBytes);
}

async function estimate(db: Database, programId: string) {
  const episodes = await db
    .selectFrom('episodes')
    .select(['enclosure_bytes', 'stated_seconds'])
    .where('program_id', '=', programId)
    .where('audio_id', 'is', null)
    .execute();
  const sizes = episodes
    .map((episode) => estimateBytes(episode.enclosure_bytes, episode.stated_seconds))
    .filter(Boolean);
  // An episode that states nothing counts as an average one.
  const average = sizes.reduce((sum, size) => sum + size, 0) / (sizes.length || 1);
  return { count: episodes.length, bytes: Math.round(average * episodes.length) };
}

function feedCheck(old: OldAddress): Check {
  if (leadsHere(old)) {
    const advice = 'Its feed can no longer be read, so starting also makes the cut-over.';
    return warning('feed', 'The old address redirects here already', advice);
  }
  if (old.fault) return failed('feed', 'The old feed cannot be read', old.fault);
  if (!old.isLocked) return passed('feed', 'The old feed allows a move');
  const advice = 'It says podcast:locked. Unlock it in the settings of your old host.';
  return failed('feed', 'The old feed is locked', advice);
}

/** A show that has moved here can no longer be claimed, so its owner must be beyond doubt. */
export async function ownershipDoubt(db: Database, programId: string): Promise<Check | undefined> {
  const source = await requireSource(db, programId);
  if (!isProofOutdated(source) || !(await findOwner(db, programId))) return undefined;
  const advice = `Its owner must claim ${source.feed_url} under “Bring your podcast” first.`;
  return failed('proof', 'The feed has a new address', advice);
}

async function quotaCheck(platform: Platform, programId: string, bytes: number): Promise<Check> {
  const owner = await findOwner(platform.db, programId);
  const use = owner && (await storageUse(platform, owner));
  if (!use || use.quota_bytes === null) return passed('quota', 'No quota applies');
  const freeBytes = Math.max(0, use.quota_bytes - use.used_bytes);
  const room = `${describeBytes(use.used_bytes)} of ${describeBytes(use.quota_bytes)} is used`;
  if (bytes <= freeBytes) return passed('quota', `It fits the owner's quota: ${room}`);
  const advice = `It needs about ${describeBytes(bytes)}, and ${room}. Ask the admin for more room.`;
  return failed('quota', "The show does not fit the owner's quota", advice);
}

async function diskCheck({ scratch, config }: Platform, bytes: number): Promise<Check> {
  if (config.s3) return passed('disk', "It goes to the media store, not the server's disk");
  try {
    await scratch.requireRoom(bytes);
    return passed('disk', "It fits the server's disk");
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const advice =
      `It needs about ${describeBytes(bytes)}, besides the ${describeBytes(config.diskReserveBytes)} ` +
      'that the server keeps free. Ask the admin to make space.';
    return failed('disk', "The show does not fit the server's disk", advice);
  }
}

export async function planMove(
  platform: Platform,
  programId: string,
  known?: OldAddress,
): Promise<MoveInPlan> {
  const old = known ?? (await askOldAddress(platform, programId));
  const { count, bytes } = await estimate(platform.db, programId);
  const doubt = await ownershipDoubt(platform.db, programId);
  const checks = [
    ...(doubt ? [doubt] : []),
    feedCheck(old),
    await quotaCheck(platform, programId, bytes),
    await diskCheck(platform, bytes),
    siteCheck(platform.config.siteUrl),
  ];
  const can_start = checks.every(({ state }) => state !== 'failed');
  return { episode_count: count, estimated_bytes: bytes, checks, can_start };
}
