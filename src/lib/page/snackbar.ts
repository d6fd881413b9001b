const SHOWN_MS = 5000;

let timer: number | undefined;

export function showSnackbar(text: string) {
  // A modal dialog covers the page's own, so it brings one, which comes first.
  const snackbar = document.querySelector('.snackbar, #snackbar');
  if (!snackbar) return;
  snackbar.textContent = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => (snackbar.textContent = ''), SHOWN_MS);
}

export async function copyText(text: string, confirmation: string) {
  try {
    await navigator.clipboard.writeText(text);
    showSnackbar(confirmation);
  } catch {
    // There is no clipboard on plain http, as when a phone opens the site on the LAN.
    prompt('Copy this:', text);
  }
}
