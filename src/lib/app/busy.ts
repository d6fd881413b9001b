// What keeps this tab from being reloaded. Each tab decides for itself.
import { $positionSeconds, $status, isActive } from '../player/state.ts';

const CHECK_MS = 1000;
/** Longer than the silence between two episodes of a queue. */
const IDLE_CHECKS = 3;

const holds = new Set<{ applies: () => boolean }>();
const editedFields = new Set<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>();
let timer: number | undefined;

/** Keeps the page from reloading whenever it applies, until the returned function is called. */
export function holdReload(applies = () => true) {
  const hold = { applies };
  holds.add(hold);
  return () => void holds.delete(hold);
}

/** A reload behind the lock screen would take away its Play button. */
const isListening = () =>
  isActive($status.get()) || (document.hidden && $positionSeconds.get() > 0);

const isHalfTyped = () =>
  [...editedFields].some((field) => field.isConnected && field.value !== '');

export const hasUnsavedWork = () => isHalfTyped() || [...holds].some(({ applies }) => applies());

/** The answer to a form may show something only once, such as a stream key. */
const IN_USE = '[data-posted], [aria-busy=true], dialog[open], [aria-modal=true]';

/** Whether leaving for another page in full would cut something short. */
export const isRunning = () => isListening() || [...holds].some(({ applies }) => applies());

const isBusy = () => isListening() || hasUnsavedWork() || document.querySelector(IN_USE) !== null;

export function reloadWhenIdle() {
  let idleChecks = 0;
  timer ??= window.setInterval(() => {
    idleChecks = isBusy() ? 0 : idleChecks + 1;
    if (idleChecks === IDLE_CHECKS) location.reload();
  }, CHECK_MS);
}

const FIELDS = 'textarea, select, input:not([type=range], [type=hidden])';

export function watchForms() {
  // Some typing may have been done before this module came.
  for (const field of document.querySelectorAll<HTMLInputElement>('main :is(input, textarea)'))
    if (field.value !== field.defaultValue && field.type !== 'checkbox' && field.type !== 'radio')
      editedFields.add(field);

  document.addEventListener('input', ({ target }) => {
    const field = target as HTMLInputElement;
    const isChoice = field.matches('select, [type=checkbox], [type=radio]');
    // A choice outside a form, such as the theme, takes effect at once.
    if (field.matches(FIELDS) && (field.form || !isChoice)) editedFields.add(field);
  });
  document.addEventListener('astro:after-swap', () => {
    for (const field of editedFields) if (!field.isConnected) editedFields.delete(field);
  });
}
