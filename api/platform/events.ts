import type { EventEmitter } from 'node:events';
import type { ByteRange } from './storage/index.ts';

/** A request for audio that anyone may hear. */
export interface AudioRequest {
  episodeId: string;
  asset: { size_bytes: number; header_bytes: number; duration_seconds: number };
  userAgent: string | undefined;
  clientAddress: string;
  /** Tells, while the answer goes out, all of it that the connection has taken so far. */
  delivery: EventEmitter<{ sent: [ByteRange] }>;
}

/** So many people listened to a broadcast for the last so many seconds. */
export interface LiveAudience {
  broadcastId: string;
  listeners: number;
  seconds: number;
}

/** Lets a feature hear of what happens in one that it does not import. Listeners must be quick. */
export type Events = EventEmitter<{
  'audio-request': [AudioRequest];
  'live-audience': [LiveAudience];
}>;
