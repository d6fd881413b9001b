import type { PushMessage, PushState } from '../../api/push/index.ts';
import { CSRF_COOKIE, CSRF_HEADER } from '../lib/api/client.ts';
import { ASK, OPEN, type Readiness } from '../lib/push/protocol.ts';

declare const self: ServiceWorkerGlobalScope;

const ANSWER_MS = 700;

const show = ({ title, path, ...options }: PushMessage) =>
  self.registration.showNotification(title, { ...options, data: path });

/** A page that is frozen, or has not started the app, gives no answer. */
const ask = (page: WindowClient) =>
  new Promise<Readiness | undefined>((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Readiness>) => resolve(data);
    page.postMessage({ type: ASK }, [port2]);
    setTimeout(resolve, ANSWER_MS);
  });

async function open(path: string) {
  const pages = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const answers = await Promise.all(pages.map(ask));
  const page = pages[answers.indexOf('playing')] ?? pages[answers.indexOf('idle')];
  if (!page) return self.clients.openWindow(path);
  page.postMessage({ type: OPEN, path });
  return page.focus();
}

/** Where this fails, as it does if workers cannot read cookies, the next visit makes up for it. */
async function resubscribe() {
  const state = await fetch('/api/push');
  if (!state.ok) return;
  const subscription = await self.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: ((await state.json()) as PushState).public_key,
  });
  await fetch('/api/csrf-cookie');
  const token = (await self.cookieStore.get(CSRF_COOKIE))?.value ?? '';
  await fetch('/api/push', {
    method: 'POST',
    headers: { 'content-type': 'application/json', [CSRF_HEADER]: token },
    body: JSON.stringify(subscription),
  });
}

export function receivePushes() {
  self.addEventListener('push', (event) => {
    if (event.data) event.waitUntil(show(event.data.json() as PushMessage));
  });
  self.addEventListener('notificationclick', (event) => {
    event.notification.close();
    event.waitUntil(open(String(event.notification.data)));
  });
  self.addEventListener('pushsubscriptionchange', (event) => event.waitUntil(resubscribe()));
}
