// The list of downloads. It is in local storage, which the player can read within a tap.
import { atom } from 'nanostores';
import { readSavedJson, save } from '../device-storage.ts';
import { isTrack, type Track } from '../player/track.ts';
import { PREFIX } from './pieces.ts';

/** The version of the file that the stored pieces are from. */
export interface PartFile {
  source: string;
  validator: string | null;
  totalBytes: number | null;
  pieces: number;
}

export interface Download {
  track: Track;
  state: 'queued' | 'failed' | 'done';
  addedAt: number;
  sizeBytes: number | null;
  receivedBytes: number;
  /** Why it failed, or what it waits for. */
  trouble?: string;
  part?: PartFile;
}

export function readDownload(id: string): Download | undefined {
  const record = readSavedJson(PREFIX + id) as Download | null;
  return isTrack(record?.track) ? record : undefined;
}

function readAll(): Download[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => readDownload(key.slice(PREFIX.length)) ?? [])
      .sort((a, b) => a.addedAt - b.addedAt);
  } catch {
    return [];
  }
}

/** Oldest first, which is the order of downloading. */
export const $downloads = atom(readAll());

export const refreshDownloads = () => $downloads.set(readAll());

export const nextInQueue = () => $downloads.get().find(({ state }) => state === 'queued');

export function writeDownload(id: string, download: Download | null) {
  save(PREFIX + id, download && JSON.stringify(download));
  refreshDownloads();
}

/** False once it was removed, in any tab, even if the episode has been asked for again since. */
export const isStillWanted = ({ track, addedAt }: Download) =>
  readDownload(track.id)?.addedAt === addedAt;

export function changeDownload(download: Download, changes: Partial<Download>) {
  const current = readDownload(download.track.id);
  if (current?.addedAt === download.addedAt)
    writeDownload(download.track.id, { ...current, ...changes });
}

export function followOtherTabs() {
  addEventListener('storage', ({ key }) => {
    if (key === null || key.startsWith(PREFIX)) refreshDownloads();
  });
}
