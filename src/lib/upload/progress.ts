import { formatBytes } from '../format.ts';

export interface Progress {
  sentBytes: number;
  isWaiting: boolean;
}

export function describeProgress({ sentBytes, isWaiting }: Progress, { size }: File) {
  if (isWaiting) return 'Connection lost. The upload continues when it is back.';
  if (sentBytes === size) return 'Checking the audio…';
  return `${formatBytes(sentBytes)} of ${formatBytes(size)}`;
}

export const percentSent = ({ sentBytes }: Progress, { size }: File) =>
  (100 * sentBytes) / (size || 1);
