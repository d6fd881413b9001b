import { ApiError } from '../api/error.ts';
import { Backlog } from './backlog.ts';
import type { StudioCalls } from './calls.ts';
import type { Mp3Frame } from './encoder.ts';
import { BITS_PER_SECOND } from './sound.ts';

const BYTES_PER_SECOND = BITS_PER_SECOND / 8;
const BACKLOG_BYTES = 30 * BYTES_PER_SECOND;
const SEND_EVERY_BYTES = BYTES_PER_SECOND / 2;
/** Small enough to arrive in time over any link that can carry the show at all. */
const BATCH_BYTES = 4 * BYTES_PER_SECOND;
/** For how much audio a silent session of ours can keep the program from a new one. */
const STALE_SESSION_BYTES = 4 * BYTES_PER_SECOND;

interface UplinkEvents {
  onDelivered(listeners: number): void;
  onInterrupted(): void;
  /** The server will take no more. */
  onRefused(reason: string): void;
}

const statusOf = (error: unknown) => (error instanceof ApiError ? error.status : 0);

const isRefusal = (error: unknown): error is ApiError =>
  statusOf(error) >= 400 && statusOf(error) < 500 && ![408, 429].includes(statusOf(error));

/** Carries frames to the server, one request at a time. The audio paces it, retries included. */
export async function openUplink(calls: StudioCalls, title: string, events: UplinkEvents) {
  const backlog = new Backlog(BACKLOG_BYTES);
  const openSession = async () => ({ ...(await calls.openSession(title)), start: backlog.start });
  let session: { id: string; start: number } | undefined = await openSession();
  let sending: Promise<void> | undefined;
  let triedUpTo = 0;
  let mayBlockItselfUpTo = 0;
  let isRefused = false;
  let nowPlaying = '';
  let needsAnnouncing = false;

  async function sendBatch() {
    session ??= await openSession();
    const [start, audio] = [backlog.start, backlog.oldest(BATCH_BYTES)];
    try {
      const { listeners } = await calls.sendAudio(session.id, start - session.start, audio);
      backlog.dropBefore(start + audio.size);
      events.onDelivered(listeners);
    } catch (error) {
      if (statusOf(error) !== 404) throw error;
      // The session lapsed. A new one continues the broadcast, or after too long begins another.
      const hasCarriedAudio = start > session.start;
      session = undefined;
      needsAnnouncing = nowPlaying !== '';
      // Only then is it replaced at once, so that a server that forgets them all is not flooded.
      if (!hasCarriedAudio) throw new Error('The session was lost at once.', { cause: error });
    }
  }

  async function sendDownTo(remainingBytes: number) {
    try {
      while (backlog.sizeBytes > remainingBytes) await sendBatch();
      if (needsAnnouncing) await announce(nowPlaying).catch(() => undefined);
    } catch (error) {
      // A request for a session may have opened one, even though its answer was lost.
      if (!session && !isRefusal(error)) mayBlockItselfUpTo = backlog.end + STALE_SESSION_BYTES;
      const mayBeOurs = statusOf(error) === 409 && backlog.end < mayBlockItselfUpTo;
      if (!isRefusal(error) || mayBeOurs) return events.onInterrupted();
      isRefused = true;
      events.onRefused(error.message);
    }
  }

  async function announce(playing: string) {
    await calls.announce(playing);
    nowPlaying = playing;
    needsAnnouncing = false;
  }

  return {
    announce,
    add(frame: Mp3Frame) {
      backlog.add(frame);
      if (isRefused || sending || backlog.end - triedUpTo < SEND_EVERY_BYTES) return;
      triedUpTo = backlog.end;
      sending = sendDownTo(SEND_EVERY_BYTES - 1).finally(() => (sending = undefined));
    },
    /** Sends what is left and ends the broadcast. Gives the seconds that never arrived. */
    async end() {
      await sending;
      if (!isRefused) await sendDownTo(0);
      // A session that cannot be ended lapses by itself.
      if (session) await calls.endSession(session.id).catch(() => undefined);
      return backlog.sizeBytes / BYTES_PER_SECOND;
    },
  };
}
