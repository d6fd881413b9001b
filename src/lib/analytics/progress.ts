// Tells the site which twentieths of an episode were played. It sends no cookie and keeps nothing.
import { $measuredSeconds, $positionSeconds, $status, $track } from '../player/state.ts';

const PARTS = 20;
const REPORT_MS = 30_000;
/** A longer step is a jump, not listening. */
const MAX_STEP_SECONDS = 5;

let episodeId: string | undefined;
let played = new Set<number>();
let reported = 0;

function report() {
  if (!episodeId || played.size === reported) return;
  reported = played.size;
  fetch(`/api/analytics/episode/${episodeId}/progress`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ parts: [...played] }),
    credentials: 'omit',
    keepalive: true,
  }).catch(() => (reported = 0));
}

export function startReportingProgress() {
  $track.subscribe((track) => {
    if (track?.id === episodeId) return;
    report();
    [episodeId, played, reported] = [track?.id, new Set(), 0];
  });

  $positionSeconds.listen((seconds, before = 0) => {
    const length = $measuredSeconds.get() ?? $track.get()?.durationSeconds;
    const step = seconds - before;
    if (!length || $status.get() !== 'playing' || step <= 0 || step > MAX_STEP_SECONDS) return;
    played.add(Math.min(PARTS - 1, Math.floor((PARTS * seconds) / length)));
  });

  $status.listen((status) => status === 'paused' && report());
  document.addEventListener('visibilitychange', report);
  addEventListener('pagehide', report);
  setInterval(report, REPORT_MS);
}
