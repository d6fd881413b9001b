// Pages are the same for every guest, so how far each episode has been heard is drawn in here.
import { formatDuration } from '../format.ts';
import type { Progress } from './positions.ts';
import { $progress, isUnfinished } from './progress.ts';

function describe(progress: Progress | undefined, lengthSeconds: number) {
  if (progress?.isPlayed) return 'Played';
  if (!isUnfinished(progress)) return lengthSeconds ? formatDuration(lengthSeconds) : '';
  // An outside feed may state no length, or too short a one.
  return lengthSeconds > progress.seconds
    ? `${formatDuration(lengthSeconds - progress.seconds)} left`
    : `${formatDuration(progress.seconds)} heard`;
}

function showProgress() {
  const positions = $progress.get();
  for (const label of document.querySelectorAll<HTMLElement>('[data-length-of]')) {
    const progress = positions[label.dataset.lengthOf ?? ''];
    const lengthSeconds = Number(label.dataset.seconds ?? 0);
    const text = describe(progress, lengthSeconds);
    if (label.textContent === text) continue;
    label.textContent = text;
    const share = progress?.isPlayed ? 1 : (progress?.seconds ?? 0) / lengthSeconds;
    label.toggleAttribute('data-heard', share > 0 && share <= 1);
    label.style.setProperty('--heard', `${share * 100}%`);
  }
}

export function startShowingProgress() {
  $progress.subscribe(showProgress);
  document.addEventListener('astro:after-swap', showProgress);
  document.addEventListener('skywave:refreshed', showProgress);
}
