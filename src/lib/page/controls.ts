// Behaviour for the plain controls of static pages, by delegation so that it outlives navigation.
import { save } from '../device-storage.ts';
import { loadApp } from './app-loader.ts';
import { copyText, showSnackbar } from './snackbar.ts';

const RETRY_MS = 3000;

const openMenus = () => document.querySelectorAll<HTMLDetailsElement>('details.menu[open]');

function toggleDrawer() {
  const { dataset } = document.documentElement;
  dataset.drawer = dataset.drawer === 'rail' ? '' : 'rail';
  save('drawer', dataset.drawer);
}

/** The app may not have come yet, so it is told of the tap once it has. */
async function tellApp(control: Element) {
  // A second tap would undo the first.
  if (control.ariaBusy) return;
  control.ariaBusy = 'true';
  // A download is still wanted later, but a menu that opened then would be in the way.
  const canWait = control.hasAttribute('data-download');
  let hasCome = await loadApp();
  if (!hasCome) showSnackbar(canWait ? 'Waiting for a connection…' : 'No connection. Try again.');
  while (!hasCome && canWait && control.isConnected) {
    await new Promise((retry) => setTimeout(retry, RETRY_MS));
    hasCome = await loadApp();
  }
  control.ariaBusy = null;
  control.dispatchEvent(new Event('skywave:tap', { bubbles: true }));
}

export function startControls() {
  document.addEventListener('click', (event) => {
    const { target } = event;
    if (!(target instanceof Element)) return;
    const question = target.closest<HTMLElement>('[data-confirm]')?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
    for (const menu of openMenus()) menu.open = menu.contains(target);
    if (target.closest('[data-drawer-toggle]')) toggleDrawer();

    const control = target.closest('[data-needs-app]');
    if (control) void tellApp(control);

    const path = target.closest<HTMLElement>('[data-copy]')?.dataset.copy;
    if (path) void copyText(new URL(path, location.href).href, 'Link copied');
    const shared = target.closest<HTMLElement>('[data-share]')?.dataset.share;
    // It rejects when the sheet is dismissed.
    if (shared) navigator.share({ title: document.title, url: shared }).catch(() => undefined);
    const text = target.closest<HTMLElement>('[data-copy-text]')?.dataset.copyText;
    if (text) void copyText(text, 'Copied');
  });

  document.addEventListener('astro:before-preparation', (event) => {
    const { formData, sourceElement, loader } = event;
    // Some forms wait for an outside host. The page that answers replaces the button.
    if (formData) sourceElement?.setAttribute('aria-busy', 'true');
    // A browser shows no progress of its own for a page that the router fetches.
    event.loader = () => {
      const bar = Object.assign(document.createElement('div'), { className: 'page-loading' });
      document.body.append(bar);
      return loader().finally(() => bar.remove());
    };
  });

  // A menu that was left open would cover what has the focus.
  document.addEventListener('keyup', ({ key }) => {
    if (key !== 'Tab') return;
    for (const menu of openMenus()) menu.open = menu.matches(':focus-within');
    document.querySelector<HTMLElement>('[popover]:popover-open:not(:focus-within)')?.hidePopover();
  });

  document.addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape') return;
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector('summary')?.focus();
    }
  });
}
