import { BLOCK_FRAMES, type Block } from './sound.ts';

export const FLOOR_DECIBELS = -60;

const FALL_DECIBELS_PER_SECOND = 24;
const CLIPPING_PEAK = 0.99;
const WARNING_SECONDS = 2;

export interface Level {
  decibels: number;
  /** How much longer the clipping warning shows. */
  warningSeconds: number;
}

export const SILENCE: Level = { decibels: FLOOR_DECIBELS, warningSeconds: 0 };

/** Rises at once and falls slowly, so that the eye catches a short peak. */
export function nextLevel(level: Level, { peak, sampleRate }: Omit<Block, 'samples'>): Level {
  const seconds = BLOCK_FRAMES / sampleRate;
  const fallen = level.decibels - FALL_DECIBELS_PER_SECOND * seconds;
  return {
    decibels: Math.min(0, Math.max(FLOOR_DECIBELS, fallen, 20 * Math.log10(peak))),
    warningSeconds:
      peak >= CLIPPING_PEAK ? WARNING_SECONDS : Math.max(0, level.warningSeconds - seconds),
  };
}
