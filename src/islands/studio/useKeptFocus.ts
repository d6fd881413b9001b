import { useEffect } from 'react';

const CONTROLS = 'main :is(a[href], button, input, select, textarea, [tabindex])';

const controls = () =>
  [...document.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (control) => control.tabIndex >= 0 && !control.matches(':disabled') && control.offsetParent,
  );

/**
 * A browser drops the focus when its control is removed, or is disabled while it waits for an
 * answer. For someone at a keyboard it returns to that control, or to the one now in its place.
 */
export function useKeptFocus() {
  useEffect(() => {
    let last: { control: HTMLElement; place: number } | undefined;
    const forget = () => (last = undefined);

    function remember({ target }: FocusEvent) {
      if (!(target instanceof HTMLElement) || target.closest('[role=dialog], [role=menu]')) return;
      if (!target.matches('main astro-island :focus-visible')) forget();
      else last = { control: target, place: controls().indexOf(target) };
    }

    /** As when a phone's keyboard is put away. */
    function forgetIfGivenUp() {
      setTimeout(() => {
        const isUsable = last && controls().includes(last.control);
        if (isUsable && document.activeElement === document.body) forget();
      });
    }

    function restore() {
      const { activeElement: active, body } = document;
      if (!last || (active !== body && !active?.matches(':disabled'))) return;
      const { control, place } = last;
      if (control.isConnected && control.matches('[data-loading]')) return;
      if (document.querySelector('[role=dialog]')) return;
      const all = controls();
      (all.includes(control) ? control : (all[place] ?? all.at(-1)))?.focus();
    }

    const changes = new MutationObserver(restore);
    changes.observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ['disabled'],
    });
    const listening = new AbortController();
    document.addEventListener('focusin', remember, listening);
    document.addEventListener('focusout', forgetIfGivenUp, listening);
    document.addEventListener('pointerdown', forget, listening);
    document.addEventListener('astro:before-swap', forget, listening);
    return () => {
      changes.disconnect();
      listening.abort();
    };
  }, []);
}
