import { check, feedEpisodes } from '../feeds/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import { HOUR_MS } from '../platform/units.ts';
import type { Program } from '../programs/index.ts';
import { readDestination } from './destination.ts';
import type { Comparison } from './schemas.ts';

const COMPARISONS = { name: 'move-out-compare', hits: 60, windowMs: HOUR_MS };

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

  const missing: Comparison['missing'] = [];
  let total = 0;
  let uncopied = 0;
  for await (const episodes of feedEpisodes(platform, viewer, program.id)) {
    total += episodes.length;
    for (const { id, title, guid } of episodes) {
      const audioUrl = audioByGuid.get(guid);
      if (!audioUrl) missing.push({ id, title, guid });
      // Not by its start, since a download counter may have put its own address in front.
      else if (audioUrl.includes(`/media/${id}/`)) uncopied += 1;
    }
  }

  const checks = [
    check('episodes', `Episodes found by their guid: ${total - missing.length} of ${total}`, {
      failed:
        missing.length > 0 &&
        'Apps drop an episode that is missing, and download it again if its guid has changed. Ask the new host to import the rest and keep their guids.',
    }),
    check('audio', 'Audio served by the new host', {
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
