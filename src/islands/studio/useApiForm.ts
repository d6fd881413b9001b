import { useForm } from '@mantine/form';
import { navigate } from 'astro:transitions/client';
import { useRef, useState } from 'react';
import type { Messages } from '../../lib/api/types.ts';
import { useLeaveWarning } from './useLeaveWarning.ts';
import { useSubmission } from './useSubmission.ts';

const REQUIRED: typeof Messages.required = 'This field is required';

interface Options<Values> {
  initialValues: Values;
  /** Checked before sending, so that nobody waits for an upload to hear of an empty title. */
  required: (values: Values) => (keyof Values & string)[];
  /** Saves, and gives the path to go to. */
  send: (values: Values) => Promise<string>;
  /** Work outside the fields that leaving the page would lose. */
  isBusy?: boolean;
}

/** A Mantine form that the API validates: each refusal appears beside its field. */
export function useApiForm<Values extends object>({
  initialValues,
  required,
  send,
  isBusy,
}: Options<Values>) {
  const form = useForm<Values & Record<string, unknown>>({
    initialValues: initialValues as Values & Record<string, unknown>,
  });
  const [hasLeft, setLeft] = useState(false);
  const isFinished = useRef(false);
  useLeaveWarning(() => !isFinished.current && (isBusy === true || form.isDirty()));

  async function leave(path: string) {
    isFinished.current = true;
    setLeft(true);
    await navigate(path);
  }

  const submission = useSubmission({
    check() {
      const values = form.getValues();
      const missing = required(values).filter((name) => !String(values[name]).trim());
      return { fields: Object.fromEntries(missing.map((name) => [name, REQUIRED])) };
    },
    save: async () => leave(await send(form.getValues())),
    fieldNames: () => Object.keys(form.getValues()),
    setErrors: form.setErrors,
  });

  // The next page may take a while, and the form must not be sent twice meanwhile.
  return { form, submission: { ...submission, isSending: submission.isSending || hasLeft }, leave };
}
