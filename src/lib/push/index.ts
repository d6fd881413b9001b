import { navigate } from 'astro:transitions/client';
import { hasUnsavedWork } from '../app/busy.ts';
import { $member } from '../app/member.ts';
import { $status, isActive } from '../player/state.ts';
import { ASK, OPEN, type Readiness } from './protocol.ts';
import { clearDevice, isSupported, isWantedBy, subscribe } from './subscription.ts';

function readiness(): Readiness {
  if (hasUnsavedWork()) return 'busy';
  return isActive($status.get()) ? 'playing' : 'idle';
}

function answerWorker({ data, ports }: MessageEvent<{ type?: string; path?: string } | null>) {
  if (data?.type === ASK) ports[0]?.postMessage(readiness());
  // The router keeps the sound going, which a load from the worker would end.
  if (data?.type === OPEN && data.path) void navigate(data.path);
}

async function followMember(id: string | null) {
  // Without it, subscribing would prompt.
  if (Notification.permission !== 'granted') return;
  if (isWantedBy(id)) await subscribe(await navigator.serviceWorker.ready);
  else await clearDevice();
}

export function startPush() {
  if (!isSupported()) return;
  navigator.serviceWorker.addEventListener('message', answerWorker);
  // With no network, the next visit will do.
  $member.subscribe((id) => void followMember(id).catch(() => undefined));
}
