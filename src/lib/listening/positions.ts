import { keep, readKept } from './device.ts';

export const MAX_POSITIONS = 2000;

export interface Progress {
  seconds: number;
  isPlayed?: boolean;
  /** When it was listened to, by this device's clock. */
  at: number;
  /** The same by the server's clock, once the member's account has it. */
  serverAt?: number;
}

export type Positions = Record<string, Progress>;

/** What is damaged counts as not begun. */
export function progressOf(kept: unknown): Progress {
  const progress = Object(kept) as Progress;
  return [progress.seconds, progress.at].every((value) => Number.isFinite(value) && value >= 0)
    ? progress
    : { seconds: 0, at: 0 };
}

export const savedPosition = (id: string) => progressOf(readKept('positions')[id]).seconds;

/** The newest entry comes last, and the oldest makes room. */
export function savePosition(id: string, seconds: number, isPlayed: boolean) {
  const others = Object.entries(readKept('positions')).filter(([other]) => other !== id);
  keep('positions', {
    ...Object.fromEntries(others.slice(1 - MAX_POSITIONS)),
    [id]: { seconds, isPlayed, at: Date.now() },
  });
}
