import type { ScheduleChanges } from '../../../api/schedule/index.ts';
import type { Sound } from '../music/compose.ts';

export interface SampleMember {
  handle: string;
  name: string;
}

export interface SampleEpisode {
  /** Also the seed of its tune. */
  title: string;
  season?: number;
  number: number;
  /** Counted from the seeding, so that a new demo always looks recent. */
  release: { daysAgo: number } | { inDays: number } | 'draft';
  /** Markdown, with links to example.org only. */
  notes: string;
}

export interface SampleProgram {
  title: string;
  owner: SampleMember;
  description: string;
  genre: string;
  language: 'en' | 'ja';
  explicit?: boolean;
  /** SVG shapes. Without them, the site generates a cover. */
  cover?: string;
  /** Makes it a radio program. */
  radio?: { schedule?: ScheduleChanges; secondHost?: SampleMember; isFallback?: boolean };
  sound: Sound;
  episodes: SampleEpisode[];
}
