import { savesData } from '../data-saver/choice.ts';
import { readSavedJson } from '../device-storage.ts';
import type { Track } from './track.ts';

/**
 * The worker answers this address from the device, and knows it at a glance, so that other audio
 * never passes through it. Where no worker runs, the API redirects it to the episode's audio.
 */
export const deviceSourceOf = (id = '') => `/api/episodes/${id}/audio?downloaded`;

const isDownloaded = (id: string) =>
  (readSavedJson(`download:${id}`) as { state?: string } | null)?.state === 'done';

/** The track's small rendition, if data saver is on and this browser can play it. */
export const dataSaverOf = ({ dataSaver }: Track) =>
  dataSaver && savesData() && new Audio().canPlayType(dataSaver.type) ? dataSaver : undefined;

/** Where to play the track from. */
export const sourceOf = (track: Track) =>
  isDownloaded(track.id) ? deviceSourceOf(track.id) : (dataSaverOf(track)?.src ?? track.src);
