// The router replaces the button that sent a form, which would leave the keyboard at the page's start.

function focusOutcome() {
  if (document.activeElement !== document.body) return;
  const outcome =
    document.querySelector<HTMLElement>('main :is([role=alert], .alert[data-tone=success])') ??
    document.querySelector<HTMLElement>('main h1');
  if (!outcome) return;
  outcome.tabIndex = -1;
  outcome.focus({ preventScroll: true });
}

export function focusAfterForms() {
  let isPosted = false;
  document.addEventListener('astro:before-preparation', ({ formData }) => {
    isPosted = formData !== undefined;
  });
  // A fragment has its own place to go on from.
  document.addEventListener('astro:page-load', () => isPosted && !location.hash && focusOutcome());
}
