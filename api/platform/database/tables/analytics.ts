// A `day` is a day in UTC, counted from 1 January 1970.
import type { Generated } from 'kysely';
import type { Flag } from '../schema.ts';

export interface AnalyticsTables {
  /** Once a day's key is deleted, nobody can make its hashes again. */
  listener_keys: {
    day: number;
    secret: string;
  };
  /** What one listener has had of an episode that day. It goes with the day's key. */
  listens: {
    day: number;
    /** A keyed hash of the address and the user agent. */
    listener: string;
    episode_id: string;
    program_id: string;
    /** A keyed hash of the address alone. */
    address: string;
    /** JSON: the seconds of audio that were sent, until they make a download. */
    spans: string;
    is_download: Flag;
    /** A bit for each part that the site's player has played. */
    parts: number;
  };
  program_days: {
    program_id: string;
    day: number;
    downloads: Generated<number>;
    listeners: Generated<number>;
    /** Summed over the listeners. */
    live_seconds: Generated<number>;
    live_peak: Generated<number>;
  };
  episode_days: {
    episode_id: string;
    day: number;
    downloads: Generated<number>;
    web_plays: Generated<number>;
  };
  episode_totals: {
    episode_id: string;
    downloads: number;
  };
  app_days: {
    program_id: string;
    day: number;
    /** No foreign key, since a program's numbers keep its deleted episodes. */
    episode_id: string;
    app: string;
    device: string;
    downloads: number;
  };
  part_days: {
    episode_id: string;
    day: number;
    part: number;
    web_plays: number;
  };
  program_totals: {
    program_id: string;
    downloads: number;
  };
  program_app_days: {
    program_id: string;
    day: number;
    app: string;
    device: string;
    downloads: number;
  };
  /** A trigger takes a deleted episode's plays out of this and the next. */
  program_play_days: {
    program_id: string;
    day: number;
    web_plays: number;
  };
  program_part_days: {
    program_id: string;
    day: number;
    part: number;
    web_plays: number;
  };
  /** Today's followers by the day that they came. Triggers keep it. */
  follow_days: {
    program_id: string;
    day: number;
    total: number;
  };
}
