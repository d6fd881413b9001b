// The two exchanges with a member's account: taking in its listening, and handing over ours.
import { transport } from '../api/browser-transport.ts';
import { listeningCalls } from '../api/calls/listening.ts';
import { createClient } from '../api/client.ts';
import { readSavedJson, save } from '../device-storage.ts';
import { trackOf } from '../player/track.ts';
import { $written, keep, KEPT_NAMES, keyOf, readKept, SYNC_KEY } from './device.ts';
import { BATCH_SIZE, clockOffset, mergePositions, mergeQueue, unsentChanges } from './merge.ts';
import { readPositions } from './progress.ts';
import { readQueueEntries } from './queue.ts';
import { keepUnfinished, readUnfinished } from './unfinished.ts';

const TIMEOUT_MS = 20_000;

interface Link {
  memberId: string;
  offsetMs: number;
  /** When the account was last read, by the server's clock. */
  since?: string;
}

/** Its writes outlive the tab, and none of its calls hangs for long. */
const calls = listeningCalls(
  createClient({
    ...transport,
    fetch: (path, init) =>
      fetch(path, {
        ...init,
        keepalive: init?.method === 'POST',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      }),
  }),
);

export const readLink = () => readSavedJson(SYNC_KEY) as Link | null;

const saveLink = (link: Link) => save(SYNC_KEY, JSON.stringify(link));

/** What was heard as a guest becomes the member's. */
export function joinAccount(memberId: string) {
  if (readLink()?.memberId === memberId) return;
  save(SYNC_KEY, null);
  const guests = KEPT_NAMES.map((name) => [name, readKept(name)] as const);
  for (const name of KEPT_NAMES) save(name, null);
  saveLink({ memberId, offsetMs: 0 });
  for (const [name, value] of guests) {
    save(keyOf(name), Object.keys(value).length > 0 ? JSON.stringify(value) : null);
  }
  $written.set({});
}

export async function pull() {
  const [link, askedAt, queueWhenAsked] = [readLink(), Date.now(), readQueueEntries()];
  if (!link) return;
  const account = await calls.get(link.since);
  // The member may have left, or changed, while the answer was on its way.
  if (readLink()?.memberId !== account.member_id) return;

  const serverAt = Date.parse(account.server_time);
  const offsetMs = clockOffset(link.offsetMs, { askedAt, serverAt, answeredAt: Date.now() });
  saveLink({ memberId: account.member_id, offsetMs, since: account.server_time });
  const positions = mergePositions(readPositions(), account.positions, offsetMs);
  keep('positions', positions);
  keep('queue', mergeQueue(readQueueEntries(), account.queue, queueWhenAsked));
  const unsent = readUnfinished().filter(({ id }) => positions[id]?.serverAt === undefined);
  keepUnfinished([...account.unfinished.map(trackOf), ...unsent]);
}

/** Sends all that is unsent, a batch at a time. Not before the clocks have been compared. */
export async function push(): Promise<{ hadQueueEdits: boolean }> {
  const [link, sentPositions, sentQueue] = [readLink(), readPositions(), readQueueEntries()];
  const changes = unsentChanges(sentPositions, sentQueue, link?.offsetMs ?? 0);
  const hadQueueEdits = changes.queue.length > 0;
  if (!link?.since || (changes.positions.length === 0 && !hadQueueEdits)) {
    return { hadQueueEdits: false };
  }
  const holding = await calls.save({ member_id: link.memberId, ...changes });
  if (readLink()?.memberId !== link.memberId) return { hadQueueEdits: false };

  // What has changed again meanwhile stays unsent. For the rest, the account has the last word.
  const [positions, queue] = [readPositions(), readQueueEntries()];
  for (const { episode_id: id } of changes.positions) {
    const progress = positions[id];
    if (progress && progress.at === sentPositions[id]?.at) progress.serverAt ??= 0;
  }
  for (const { episode_id: id } of changes.queue) {
    const entry = queue[id];
    if (entry && entry.at === sentQueue[id]?.at) entry.isSent = true;
  }
  keep('positions', mergePositions(positions, holding, link.offsetMs));
  keep('queue', queue);

  const isFull = Math.max(changes.positions.length, changes.queue.length) === BATCH_SIZE;
  const rest = isFull ? await push() : undefined;
  return { hadQueueEdits: hadQueueEdits || (rest?.hadQueueEdits ?? false) };
}
