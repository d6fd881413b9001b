import { atom } from 'nanostores';
import type { Track } from './track.ts';

export type Status = 'paused' | 'loading' | 'playing' | 'reconnecting' | 'failed';

export const SPEEDS = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3];
export const SKIP_SECONDS = { back: 15, forward: 30 };

export const $track = atom<Track | null>(null);
export const $status = atom<Status>('paused');
export const $positionSeconds = atom(0);
/** An outside file's real length, once the element has read it. */
export const $measuredSeconds = atom<number | null>(null);
export const $speed = atom(1);
export const $volume = atom(1);
export const $muted = atom(false);

/** Whether the listener wants sound, even if none is coming yet. */
export const isActive = (status: Status) => status !== 'paused' && status !== 'failed';
