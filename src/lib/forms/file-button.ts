import { toFormData } from './form-data.ts';

/** Sends what is chosen with the FileButton of this id, as the form's one field. */
export function sendChosenFile(id: string, field: string, send: (form: FormData) => Promise<void>) {
  async function sendFrom(input: HTMLInputElement, file: File) {
    const fault = document.getElementById(`${id}-fault`);
    fault?.replaceChildren();
    input.parentElement?.setAttribute('aria-busy', 'true');
    try {
      await send(toFormData({ [field]: file }));
    } catch (error) {
      fault?.replaceChildren((error as Error).message);
    }
    input.parentElement?.removeAttribute('aria-busy');
    // So that the same file, once corrected, can be chosen again.
    input.value = '';
  }

  document.addEventListener('change', ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.id !== id) return;
    if (target.files?.[0]) void sendFrom(target, target.files[0]);
  });
}
