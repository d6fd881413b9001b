// Dresses the prerendered pages in the name and the app bar that the server last rendered.
import { api } from '../api/listener.ts';
import { CSRF_FIELD } from '../api/client.ts';
import { readSavedJson, save } from '../device-storage.ts';
import { $member, PRIVATE_PREFIX } from './member.ts';

const SITE_PARTS = { key: 'site-parts', selector: '.brand, link[rel$=icon]' };
const MEMBER_PARTS = { key: `${PRIVATE_PREFIX}app-bar`, selector: '.for-visitor' };

type Parts = typeof SITE_PARTS;

export const siteName = () => document.querySelector('.brand')?.textContent.trim() ?? '';

function remember(page: Document, { key, selector }: Parts) {
  save(key, JSON.stringify([...page.querySelectorAll(selector)].map((part) => part.outerHTML)));
}

function restore({ key, selector }: Parts) {
  const saved = readSavedJson(key);
  const places = document.querySelectorAll(selector);
  if (!Array.isArray(saved) || saved.length !== places.length) return false;
  places.forEach((place, index) => (place.outerHTML = String(saved[index])));
  return true;
}

function rememberFrom(page: Document) {
  // A failing server may not know its own name.
  if (page.querySelector('link[rel=canonical], meta[name=session]')) remember(page, SITE_PARTS);
  const session = page.querySelector<HTMLMetaElement>('meta[name=session]')?.content;
  if (session?.includes(JSON.stringify($member.get() ?? ''))) remember(page, MEMBER_PARTS);
}

async function restoreAppBar() {
  if (!$member.get() || !restore(MEMBER_PARTS)) return;
  // What was true of the moment is no longer.
  document.querySelector('.for-visitor [open]')?.removeAttribute('open');
  document.querySelector('#bell span')?.replaceChildren();
  document.getElementById('bell')?.setAttribute('aria-label', 'Notifications');
  const field = document.querySelector<HTMLInputElement>(`.for-visitor [name=${CSRF_FIELD}]`);
  if (field) field.value = (await api.csrfToken()) ?? '';
}

function dress() {
  const placeholder = siteName();
  const isKnown = restore(SITE_PARTS);
  document.title = document.title.replace(`· ${placeholder}`, () => `· ${siteName()}`);
  void restoreAppBar();
  return isKnown;
}

/** For a visit that begins at the shell. */
async function learnFromHomePage() {
  const html = await (await fetch('/')).text();
  rememberFrom(new DOMParser().parseFromString(html, 'text/html'));
}

async function dressOrRemember() {
  const { body } = document;
  // A copy from before the login would look like a logout.
  if (document.querySelector('meta[name=saved-copy]') && !document.getElementById('bell'))
    return restoreAppBar();
  if (!('shell' in body.dataset)) return rememberFrom(document);
  if (!('undressed' in body.dataset)) return;
  if (!dress()) {
    await learnFromHomePage().catch(() => undefined);
    if (body.isConnected) dress();
  }
  delete body.dataset.undressed;
}

export function startShell() {
  $member.subscribe(() => void dressOrRemember());
  document.addEventListener('astro:after-swap', () => void dressOrRemember());
}
