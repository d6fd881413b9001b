// A button that reloads the page would send its user back to the top. Outside a list, its form is its row.
const ROWS = 'main :is(li, form:not(li *)):has([data-keep-place])';

let place: { href: string; top: number; row: number; label: string | null } | undefined;

const rows = () => [...document.querySelectorAll(ROWS)];

document.addEventListener('astro:before-preparation', ({ sourceElement: button }) => {
  place = button?.matches('[data-keep-place]')
    ? {
        href: location.href,
        top: scrollY,
        row: rows().findIndex((row) => row.contains(button)),
        label: button.ariaLabel,
      }
    : undefined;
});

document.addEventListener('astro:after-swap', () => {
  // A refusal is shown at the top.
  if (place?.href !== location.href || document.querySelector('main [role=alert]')) return;
  const { top, row, label } = place;
  scrollTo({ top, behavior: 'instant' });
  const controls = [...((rows()[row] ?? rows().at(-1))?.querySelectorAll('button') ?? [])];
  const next = controls.find(({ ariaLabel }) => ariaLabel === label) ?? controls[0];
  next?.focus({ preventScroll: true });
});
