import { episodeBatches } from '../feeds/index.ts';
import { check } from '../platform/checklist.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import { HOUR_MS } from '../platform/units.ts';
import type { Program } from '../programs/index.ts';
import { readDestination } from './destination.ts';
import type { Comparison } from './schemas.ts';

const COMPARISONS = { name: 'move-out-compare', hits: 60, windowMs: HOUR_MS };

/** Gives the episode's id. A download counter may have put its own address in front. */
const OUR_AUDIO = /\/media\/(\w+)\/[^/]+$/;

/** Apps know an episode by its guid alone, so that is what must have arrived. */
export async function compareWithDestination(
  platform: Platform,
  viewer: Viewer,
  program: Program,
  address: string,
  signal: AbortSignal,
): Promise<Comparison> {
  await spendAttempt(platform, COMPARISONS, viewer.id);
  const destination = await readDestination(platform, viewer, program, address, signal);
  const { url, channel, audioByGuid, unreadReason } = destination;

  const playedFromHere = new Set(
    [...audioByGuid.values()].map((audio) => OUR_AUDIO.exec(audio)?.[1]),
  );
  const missing: Comparison['missing'] = [];
  let total = 0;
  let uncopied = 0;
  // Also those that wait for their MP3: no host has seen them, so they would be left behind.
  const published = { program_id: program.id, status: 'published' } as const;
  for await (const episodes of episodeBatches(platform, viewer, published)) {
    total += episodes.length;
    for (const { id, title, guid } of episodes) {
      if (!audioByGuid.has(guid)) missing.push({ id, title, guid });
      if (playedFromHere.has(id)) uncopied += 1;
    }
  }

  const checks = [
    check('episodes', `Episodes found by their guid: ${total - missing.length} of ${total}`, {
      failed:
        missing.length > 0 &&
        'Apps drop an episode that is missing, and download it again if its guid has changed. Ask the new host to import the rest and keep their guids.',
    }),
    check('audio', 'The new feed plays no audio from here', {
      failed:
        uncopied > 0 &&
        `The new feed still plays ${uncopied} of the episodes from here, which ends if you delete the program. Wait until the new host has copied them.`,
    }),
    check('pages', 'The whole feed could be read', { warning: unreadReason }),
    check('guid', 'The same podcast:guid', {
      warning:
        channel.guid !== program.guid &&
        `Some apps follow a show by it. If the new host lets you, set it to ${program.guid}.`,
    }),
  ];
  const is_complete = checks.every(({ state }) => state !== 'failed');
  return { feed_url: url, title: channel.title, is_complete, checks, missing };
}
