import { api } from '../api/listener.ts';
import { PRIVATE_PREFIX } from '../app/member.ts';
import { readSaved, save } from '../device-storage.ts';

/** Holds the id of the member who asked for push on this device. */
const WANTED_KEY = `${PRIVATE_PREFIX}push`;

export const isSupported = () =>
  'serviceWorker' in navigator && 'PushManager' in window && 'Notification' in window;

export const isWantedBy = (memberId: string | null) =>
  memberId !== null && readSaved(WANTED_KEY) === memberId;

const toBytes = (base64url: string) =>
  Uint8Array.from(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), (character) =>
    character.charCodeAt(0),
  );

/** Makes browser and site agree, after a new login, a changed endpoint or a new site key too. */
export async function subscribe({ pushManager }: ServiceWorkerRegistration) {
  const { public_key, endpoint } = await api.push.state();
  const applicationServerKey = toBytes(public_key);
  const held = await pushManager.getSubscription();
  const heldKey = new Uint8Array(held?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (heldKey.join() !== applicationServerKey.join()) await held?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  if (subscription.endpoint !== endpoint) await api.push.subscribe(subscription.toJSON());
}

export async function turnOn(registration: ServiceWorkerRegistration, memberId: string) {
  // First, or a tab that opens meanwhile would take the subscription for a leftover.
  save(WANTED_KEY, memberId);
  try {
    await subscribe(registration);
  } catch (error) {
    save(WANTED_KEY, null);
    throw error;
  }
}

/** The push service then refuses the site's messages, whatever the site still believes. */
export async function clearDevice() {
  const registration = await navigator.serviceWorker.getRegistration();
  if (!registration?.active) return;
  await (await registration.pushManager.getSubscription())?.unsubscribe();
  for (const notification of await registration.getNotifications()) notification.close();
}

export async function turnOff() {
  await api.push.unsubscribe();
  save(WANTED_KEY, null);
  await clearDevice();
}
