import { iconOf, type IconName } from '../icon-sets/listening.ts';

export function iconHtml(name: IconName) {
  const { className, shapes } = iconOf(name);
  return `<svg class="${className}" viewBox="0 0 24 24" aria-hidden="true">${shapes}</svg>`;
}

/** An element with its styles inside, since the router replaces the head. Texts fill `data-text`. */
export function createPanel(html: string, css: string, texts: Record<string, string>) {
  const panel = document.createElement('section');
  panel.innerHTML = `<style>${css}</style>${html}`;
  for (const slot of panel.querySelectorAll<HTMLElement>('[data-text]'))
    slot.textContent = texts[slot.dataset.text ?? ''] ?? '';
  return panel;
}
