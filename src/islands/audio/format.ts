import { formatClock } from '../../lib/format.ts';

export const formatLufs = (lufs: number) => `${lufs.toFixed(1).replace('-', '−')} LUFS`;

/** "4:05.3" */
export function formatMoment(seconds: number) {
  const tenths = Math.round(seconds * 10);
  return `${formatClock(tenths / 10)}.${tenths % 10}`;
}
