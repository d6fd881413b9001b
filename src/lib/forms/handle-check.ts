import { api } from '../api/listener.ts';

const PAUSE_MS = 300;

let timer: number | undefined;

async function check(input: HTMLInputElement) {
  const handle = input.value;
  // With no answer we say nothing: sending the form checks the handle anyway.
  const result = handle ? await api.account.checkHandle(handle).catch(() => undefined) : undefined;
  const verdict = document.getElementById(`${input.id}-verdict`);
  if (!verdict || input.value !== handle) return;
  verdict.textContent = result ? (result.message ?? 'This handle is available') : '';
  verdict.dataset.good = String(result?.available ?? false);
  input.ariaInvalid = result?.available === false ? 'true' : null;
}

/** Says whether a handle is free while it is being typed. */
export function watchHandleFields() {
  document.addEventListener('input', ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.name !== 'user_id') return;
    clearTimeout(timer);
    timer = window.setTimeout(() => void check(target), PAUSE_MS);
  });
}
