// Makes the search box a combobox, by delegation so that it outlives navigation.
const PAUSE_MS = 120;
// Safari ends a composition before the key that confirmed it goes down, and only this tells.
const IME_KEY_CODE = 229;

let asking: AbortController | undefined;

const isBox = (target: unknown): target is HTMLInputElement =>
  target instanceof HTMLInputElement && target.matches('[role=search] [role=combobox]');

const optionsOf = (box: HTMLInputElement) => [
  ...(box.form?.querySelectorAll<HTMLElement>('[role=option]') ?? []),
];

const activeOf = (box: HTMLInputElement) =>
  optionsOf(box).find((option) => option.ariaSelected === 'true');

function activate(box: HTMLInputElement, active?: HTMLElement) {
  for (const option of optionsOf(box)) option.ariaSelected = String(option === active);
  if (active) box.setAttribute('aria-activedescendant', active.id);
  else box.removeAttribute('aria-activedescendant');
  active?.scrollIntoView({ block: 'nearest' });
}

function show(box: HTMLInputElement, html: string) {
  const list = box.form?.querySelector('[role=listbox]');
  if (list) list.innerHTML = html;
  box.ariaExpanded = String(optionsOf(box).length > 0);
  activate(box);
}

function close(box: HTMLInputElement) {
  asking?.abort();
  show(box, '');
}

async function suggest(box: HTMLInputElement) {
  const q = box.value.trim();
  if (!q) return close(box);
  asking?.abort();
  const { signal } = (asking = new AbortController());
  activate(box);

  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  // Without suggestions the form still works, so a failure needs no message.
  const html = await fetch(`/search/suggestions?${new URLSearchParams({ q })}`, { signal })
    .then((response) => (response.ok ? response.text() : ''))
    .catch(() => '');
  if (!signal.aborted) show(box, html);
}

/** Says whether the key was ours. */
function handleKey(box: HTMLInputElement, key: string): boolean {
  const options = optionsOf(box);
  const active = activeOf(box);
  if (key === 'ArrowDown' && options.length === 0) void suggest(box);
  else if (key === 'ArrowDown' || key === 'ArrowUp') {
    // Past either end is the typed text again.
    const stops = [undefined, ...options];
    const next = stops.indexOf(active) + (key === 'ArrowDown' ? 1 : -1);
    activate(box, stops.at(next));
  } else if (key === 'Enter' && active) active.click();
  else if (key === 'Escape' && options.length > 0) close(box);
  else return false;
  return true;
}

document.addEventListener('input', ({ target }) => {
  if (isBox(target)) void suggest(target);
});

document.addEventListener('keydown', (event) => {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- only this tells the key that ends a composition in Safari
  if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
  if (isBox(event.target) && handleKey(event.target, event.key)) event.preventDefault();
});

document.addEventListener('focusout', ({ target }) => {
  if (isBox(target)) close(target);
});

// The box keeps the focus, or the list would close under the click.
document.addEventListener('mousedown', (event) => {
  if ((event.target as Element).closest('[role=search] [role=listbox]')) event.preventDefault();
});

document.addEventListener('astro:before-preparation', () => {
  if (isBox(document.activeElement)) close(document.activeElement);
});

// For what was typed while this script was on its way.
const focused = document.activeElement;
if (isBox(focused) && focused.value !== focused.defaultValue) void suggest(focused);
