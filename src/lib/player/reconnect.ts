import { reload } from './engine.ts';
import { audioElement } from './first-tap.ts';
import { sourceOf } from './source.ts';
import { $status, $track, isActive } from './state.ts';
import { isLive, isOutside, pageOf } from './track.ts';

const STALL_MS = 12_000;
const MAX_DELAY_MS = 8000;
/** With the growing delay, about 15 s: enough for a relay to pick up a show that has just begun. */
const MAX_TRIES_WHILE_REACHABLE = 5;

/** The element gives one error for a tunnel, a deleted episode and a bad file; this tells which. */
async function probe(src: string): Promise<'reachable' | 'unreachable' | 'gone'> {
  const answer = await fetch(src, {
    method: 'HEAD',
    redirect: 'manual',
    cache: 'no-store',
    signal: AbortSignal.timeout(STALL_MS),
  }).catch(() => undefined);
  // A live stream may redirect to a relay.
  if (answer?.ok || answer?.type === 'opaqueredirect') return 'reachable';
  return answer?.status === 404 ? 'gone' : 'unreachable';
}

/** Brings the sound back at the same position, for as long as the listener wants it. */
export function startReconnecting() {
  const audio = audioElement();
  let timer: number | undefined;
  let delayMs = 0;
  let failedTries = 0;

  function recoverIn(ms: number) {
    clearTimeout(timer);
    timer = window.setTimeout(() => void recover(), ms);
  }

  async function recover() {
    const track = $track.get();
    if (!track || !isActive($status.get())) return;
    $status.set('reconnecting');
    const source = sourceOf(track);
    // The page's policy forbids asking another host. If our own answers, the link is not at fault.
    const found = await probe(source.startsWith('/') ? source : pageOf(track));
    if ($track.get() !== track || $status.get() !== 'reconnecting') return;

    delayMs = Math.min(delayMs * 2 || 500, MAX_DELAY_MS);
    if (found === 'unreachable') return recoverIn(delayMs);
    // An outside host may be dead without ever giving an error.
    if (audio.error || found === 'gone' || isOutside(track)) failedTries += 1;
    // A live stream is often gone for a moment: between two shows, or after a restart.
    if ((found === 'gone' && !isLive(track)) || failedTries > MAX_TRIES_WHILE_REACHABLE) {
      $status.set('failed');
      return audio.pause();
    }
    if (found === 'gone') return recoverIn(delayMs);
    reload();
    recoverIn(STALL_MS);
  }

  $status.subscribe((status) => {
    if (status === 'loading') recoverIn(audio.error ? delayMs : STALL_MS);
    else if (status !== 'reconnecting') clearTimeout(timer);
    if (!isActive(status)) delayMs = failedTries = 0;
  });
  audio.addEventListener('error', () => recoverIn(delayMs));
  // A live stream also ends when its format changes.
  audio.addEventListener('ended', () => {
    if (isLive($track.get())) recoverIn(delayMs);
  });
  // A slow link is not a dead one: while bytes arrive, we keep waiting.
  audio.addEventListener('progress', () => {
    if (isActive($status.get()) && $status.get() !== 'playing') recoverIn(STALL_MS);
  });
  // A file that breaks at one spot also starts playing each time, so only real headway counts.
  audio.addEventListener('timeupdate', () => {
    const { played } = audio;
    if (played.length > 0 && played.end(0) - played.start(0) > 2) delayMs = failedTries = 0;
  });
  addEventListener('online', () => {
    if ($status.get() !== 'playing') recoverIn(0);
  });
}
