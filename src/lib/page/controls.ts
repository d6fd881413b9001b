// Behaviour for the plain controls of static pages, by delegation so that it outlives navigation.
import { save } from '../device-storage.ts';
import { loadApp } from './app-loader.ts';
import { copyText } from './snackbar.ts';

const openMenus = () => document.querySelectorAll<HTMLDetailsElement>('details.menu[open]');

function toggleDrawer() {
  const { dataset } = document.documentElement;
  dataset.drawer = dataset.drawer === 'rail' ? '' : 'rail';
  save('drawer', dataset.drawer);
}

export function startControls() {
  document.addEventListener('click', (event) => {
    const { target } = event;
    if (!(target instanceof Element)) return;
    const question = target.closest<HTMLElement>('[data-confirm]')?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
    for (const menu of openMenus()) menu.open = menu.contains(target);
    if (target.closest('[data-drawer-toggle]')) toggleDrawer();

    // The app may not have come yet, so it is told of the tap once it has.
    const control = target.closest('[data-needs-app]');
    if (control)
      void loadApp().then(() => control.dispatchEvent(new Event('skywave:tap', { bubbles: true })));

    const path = target.closest<HTMLElement>('[data-copy]')?.dataset.copy;
    if (path) void copyText(new URL(path, location.href).href, 'Link copied');
    const shared = target.closest<HTMLElement>('[data-share]')?.dataset.share;
    // It rejects when the sheet is dismissed.
    if (shared) navigator.share({ title: document.title, url: shared }).catch(() => undefined);
    const text = target.closest<HTMLElement>('[data-copy-text]')?.dataset.copyText;
    if (text) void copyText(text, 'Copied');
  });

  // Some forms wait for an outside host. The page that answers replaces the button.
  document.addEventListener('astro:before-preparation', ({ formData, sourceElement }) => {
    if (formData) sourceElement?.setAttribute('aria-busy', 'true');
  });

  document.addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape') return;
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector('summary')?.focus();
    }
  });
}
