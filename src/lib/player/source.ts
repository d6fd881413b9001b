import { savesData } from '../data-saver/choice.ts';
import { readSavedJson } from '../device-storage.ts';
import { deviceSourceOf } from './device-source.ts';
import type { Track } from './track.ts';

const isDownloaded = (id: string) =>
  (readSavedJson(`download:${id}`) as { state?: string } | null)?.state === 'done';

/** The track's small rendition, if data saver is on and this browser can play it. */
export const dataSaverOf = ({ dataSaver }: Track) =>
  dataSaver && savesData() && new Audio().canPlayType(dataSaver.type) ? dataSaver : undefined;

/** Where to play the track from. */
export const sourceOf = (track: Track) =>
  isDownloaded(track.id) ? deviceSourceOf(track.id) : (dataSaverOf(track)?.src ?? track.src);
