// How a device's listening and the account's become one. Times cross in the server's clock.
import type { Listening, ListeningChanges, Position } from '../api/calls/listening.ts';
import { trackOf } from '../player/track.ts';
import { MAX_POSITIONS, type Positions } from './positions.ts';
import type { QueueEntries, QueueEntry } from './queue.ts';

export const BATCH_SIZE = 200;

/**
 * What to add to this device's clock to get the server's. The server read its own at some moment
 * of the call, so an offset that fits that span is kept, and a slow answer spoils nothing.
 */
export const clockOffset = (
  knownMs: number,
  { askedAt, serverAt, answeredAt }: Record<'askedAt' | 'serverAt' | 'answeredAt', number>,
) => Math.min(Math.max(knownMs, serverAt - answeredAt), serverAt - askedAt);

const serverTimeOf = (at: number, offsetMs: number) => Math.max(at + offsetMs, 0);

const isoTimeOf = (at: number, offsetMs: number) =>
  new Date(serverTimeOf(at, offsetMs)).toISOString();

/** The next batch of what the account has not got, the newest first. */
export function unsentChanges(positions: Positions, queue: QueueEntries, offsetMs: number) {
  return {
    positions: Object.entries(positions)
      .filter(([, { serverAt }]) => serverAt === undefined)
      .slice(-BATCH_SIZE)
      .map(([episode_id, { seconds, isPlayed, at }]) => ({
        episode_id,
        position_seconds: seconds,
        is_played: isPlayed,
        listened_at: isoTimeOf(at, offsetMs),
      })),
    queue: Object.entries(queue)
      .filter(([, { isSent }]) => !isSent)
      .slice(0, BATCH_SIZE)
      .map(([episode_id, { place, at }]) => ({
        episode_id,
        rank: place?.rank ?? null,
        changed_at: isoTimeOf(at, offsetMs),
      })),
  } satisfies ListeningChanges;
}

/** For each episode, the later listening. */
export function mergePositions(own: Positions, received: Position[], offsetMs: number): Positions {
  const merged = { ...own };
  for (const { episode_id: id, position_seconds, is_played, listened_at } of received) {
    const [kept, serverAt] = [own[id], Date.parse(listened_at)];
    if (kept && (kept.serverAt ?? serverTimeOf(kept.at, offsetMs)) > serverAt) continue;
    merged[id] = {
      seconds: position_seconds,
      isPlayed: is_played,
      at: serverAt - offsetMs,
      serverAt,
    };
  }
  const oldestFirst = Object.entries(merged).sort(([, a], [, b]) => a.at - b.at);
  return Object.fromEntries(oldestFirst.slice(-MAX_POSITIONS));
}

/**
 * The account's queue, under the edits that it had not got when it was asked. Some of those may
 * have been sent since, as by the tab that was left for this one.
 */
export function mergeQueue(
  own: QueueEntries,
  received: Listening['queue'],
  ownWhenAsked: QueueEntries,
): QueueEntries {
  const isNewer = ([id, { at, isSent }]: [string, QueueEntry]) =>
    !isSent || (at > 0 && !(ownWhenAsked[id]?.isSent && ownWhenAsked[id].at === at));
  return {
    ...Object.fromEntries(
      received.map(({ episode, rank }) => [
        episode.id,
        { place: { track: trackOf(episode), rank }, at: 0, isSent: true },
      ]),
    ),
    ...Object.fromEntries(Object.entries(own).filter(isNewer)),
  };
}
