import { atom } from 'nanostores';
import type { Account } from './api/types.ts';

export type Session = Pick<Account, 'id' | 'name' | 'role'>;

/** Who is signed in. It is filled only in the browser, since the server shares it among visitors. */
export const $session = atom<Session | null>(null);

function readFromPage() {
  const json = document.querySelector<HTMLMetaElement>('meta[name="session"]')?.content;
  $session.set(json ? (JSON.parse(json) as Session) : null);
}

if (!import.meta.env.SSR) {
  readFromPage();
  document.addEventListener('astro:after-swap', readFromPage);
}
