import { useEffect, useRef } from 'react';

const drafts = new Map<string, string[]>();

const fieldsOf = (form: HTMLFormElement) => [
  ...form.querySelectorAll<HTMLInputElement>('.text-input'),
];

/** Keeps what is typed in a form while its writer follows a link and comes back. */
export function useKeptDraft(key: string) {
  const ref = useRef<HTMLFormElement>(null);

  useEffect(() => {
    const form = ref.current;
    if (!form) return;
    const fields = fieldsOf(form);
    const kept = drafts.get(key) ?? [];
    for (const [index, field] of fields.entries()) field.value ||= kept[index] ?? '';
    if (kept.some(Boolean)) form.closest('details')?.setAttribute('open', '');
    return () => {
      const values = fields.map(({ value }) => value);
      drafts.set(key, values);
    };
  }, [key]);

  function discard(form: HTMLFormElement) {
    drafts.delete(key);
    for (const field of fieldsOf(form)) field.value = '';
  }

  return { ref, discard };
}
