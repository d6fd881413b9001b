import { errorTitle } from '../error-title.ts';
import { $status, isActive } from '../player/state.ts';
import { hasUnsavedWork } from './busy.ts';
import css from './error-page.css?inline';
import type { Failure } from './error-rules.ts';
import { createPanel, iconHtml } from './markup.ts';

const HTML = `
  ${iconHtml('warning')}
  <h1 data-text="title"></h1>
  <p class="muted" data-text="reason"></p>
  <p data-text="advice"></p>
  <div class="row">
    <a class="button primary" href="">Try again</a>
    <button class="button">Back to the page</button>
  </div>`;

/** An error that repeats is shown once on a page, or there would be no way back to it. */
const shownOn = new WeakMap<Element, string[]>();

/** Shows it within the layout, so the player plays on. Unfinished work stays in view below it. */
export function showErrorPage({ status, message }: Failure) {
  const main = document.getElementById('main');
  const shown = (main && shownOn.get(main)) ?? [];
  if (!main || shown.includes(message) || main.querySelector('.failure')) return;
  shownOn.set(main, [...shown, message]);

  const keepsPage = hasUnsavedWork();
  const panel = createPanel(HTML, css, {
    title: errorTitle(status),
    reason: `Error ${status}: ${message.slice(0, 300)}`,
    advice: keepsPage ? 'Your work is still below. Save or copy it before you try again.' : '',
  });
  Object.assign(panel, { className: 'failure', role: 'alert', tabIndex: -1 });
  panel.classList.toggle('covering', !keepsPage);
  // A full load mends more than the router can, but would end the sound.
  panel.querySelector('a')?.toggleAttribute('data-astro-reload', !isActive($status.get()));
  panel.querySelector('button')?.addEventListener('click', () => panel.remove());
  main.prepend(panel);
  if (!keepsPage) panel.focus();
}
