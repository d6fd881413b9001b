import type { Episode, Site } from '../../lib/api/types.ts';
import { formatBytes } from '../../lib/format.ts';

/** Feeds must state a size, so those that know none state a tiny one. */
const LEAST_CREDIBLE_BYTES = 10_000;

export function sizeOf({ audio_size_bytes, is_outside }: Episode) {
  const bytes = audio_size_bytes ?? 0;
  if (is_outside && bytes < LEAST_CREDIBLE_BYTES) return undefined;
  return { bytes, text: formatBytes(bytes) };
}

/** Whether it can be downloaded for offline listening. */
export const canBeKept = ({ status, is_outside }: Episode, site: Site) =>
  status === 'published' && (!is_outside || site.outside_downloads);
