import type { EventEmitter } from 'node:events';

/** A request for an episode's audio that passed the visibility check. */
export interface AudioRequest {
  episodeId: string;
  assetId: string;
  method: string;
  range: string | undefined;
  userAgent: string | undefined;
  clientAddress: string;
}

/** Lets a feature hear of what happens in one that it does not import. Listeners must be quick. */
export type Events = EventEmitter<{ 'audio-request': [AudioRequest] }>;
