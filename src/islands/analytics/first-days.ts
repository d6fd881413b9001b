import type { EpisodeNumbers } from '../../lib/api/calls/analytics.ts';

const dayOf = (epochMs: number) => Math.floor(epochMs / 86_400_000);

/** Whether the count of its first so many days can still grow. */
export const isWithinFirstDays = ({ published_at }: EpisodeNumbers, days: number) =>
  days > 0 && published_at !== null && dayOf(Date.now()) < dayOf(Date.parse(published_at)) + days;
