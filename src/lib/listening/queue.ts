// Each episode has its own rank and time of change, so that edits made on two devices both hold.
import { isTrack, type Track } from '../player/track.ts';
import { keep, readKept } from './device.ts';
import { keptStore } from './kept-store.ts';

export const MAX_QUEUED = 100;
const MAX_REMOVALS = 200;
/** Halving a gap many times would use up a number's precision. */
const LEAST_GAP = 1e-6;

export interface QueueEntry {
  /** None once it has been removed, which other devices must still hear of. */
  place?: { track: Track; rank: number };
  /** By this device's clock. */
  at: number;
  isSent?: boolean;
}

export type QueueEntries = Record<string, QueueEntry>;

function isEntry(value: unknown): value is QueueEntry {
  const { place, at } = Object(value) as Partial<QueueEntry>;
  return Number.isFinite(at) && (!place || (isTrack(place.track) && Number.isFinite(place.rank)));
}

export const readQueueEntries = (): QueueEntries =>
  Object.fromEntries(
    Object.entries(readKept('queue')).flatMap(([id, entry]) =>
      isEntry(entry) ? [[id, entry]] : [],
    ),
  );

const readPlaces = () =>
  Object.values(readQueueEntries())
    .flatMap(({ place }) => place ?? [])
    .sort((a, b) => a.rank - b.rank || (a.track.id < b.track.id ? -1 : 1));

export const readQueue = () => readPlaces().map(({ track }) => track);

/** What plays after the current track, in order. An episode leaves it once it starts to play. */
export const $queue = keptStore<Track[]>('queue', [], readQueue);

function change(places: Record<string, QueueEntry['place']>) {
  const entries = readQueueEntries();
  for (const [id, place] of Object.entries(places)) entries[id] = { place, at: Date.now() };
  const newestFirst = Object.entries(entries).sort(([, a], [, b]) => b.at - a.at);
  const removals = newestFirst.filter(([, { place }]) => !place).slice(0, MAX_REMOVALS);
  const queued = newestFirst.filter(([, { place }]) => place);
  keep('queue', Object.fromEntries([...queued, ...removals]));
}

/** False if there is no room for it. */
function insert(track: Track, index: number): boolean {
  const places = readPlaces();
  const others = places.filter((place) => place.track.id !== track.id);
  if (others.length === places.length && places.length >= MAX_QUEUED) return false;

  const at = Math.max(0, Math.min(index, others.length));
  const before = others[at - 1]?.rank ?? (others[at]?.rank ?? 1) - 2;
  const after = others[at]?.rank ?? before + 2;
  if (after - before > LEAST_GAP) change({ [track.id]: { track, rank: (before + after) / 2 } });
  else {
    const tracks = others.map((place) => place.track);
    tracks.splice(at, 0, track);
    change(Object.fromEntries(tracks.map((track, rank) => [track.id, { track, rank }])));
  }
  return true;
}

export const playNext = (track: Track) => insert(track, 0);

export const addToQueue = (track: Track) => insert(track, Infinity);

/** `index` is where it will stand afterwards. */
export function moveInQueue(id: string, index: number) {
  const track = readQueue().find((queued) => queued.id === id);
  if (track) insert(track, index);
}

export function removeFromQueue(id: string) {
  if (readQueueEntries()[id]?.place) change({ [id]: undefined });
}

export const clearQueue = () =>
  change(Object.fromEntries(readQueue().map(({ id }) => [id, undefined])));
