import { useForm, type FormErrors } from '@mantine/form';
import { navigate } from 'astro:transitions/client';
import { useRef, useState, type SubmitEvent } from 'react';
import { flushSync } from 'react-dom';
import { renewSession } from '../../lib/api/listener.ts';
import type { Messages } from '../../lib/api/types.ts';
import { faultsOf } from '../../lib/forms/faults.ts';
import { useLeaveWarning } from './useLeaveWarning.ts';

const REQUIRED: typeof Messages.required = 'This field is required';

export interface Submission {
  onSubmit: (event: SubmitEvent<HTMLFormElement>) => void;
  isSending: boolean;
  message: string | undefined;
}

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
  const [isSending, setSending] = useState(false);
  const [message, setMessage] = useState<string>();
  const isFinished = useRef(false);
  useLeaveWarning(() => !isFinished.current && (isBusy === true || form.isDirty()));

  async function leave(path: string) {
    isFinished.current = true;
    await navigate(path);
  }

  async function submit(element: HTMLFormElement) {
    function show(errors: FormErrors) {
      flushSync(() => form.setErrors(errors));
      element.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
    }

    const values = form.getValues();
    const missing = required(values).filter((name) => !String(values[name]).trim());
    setMessage(undefined);
    show(Object.fromEntries(missing.map((name) => [name, REQUIRED])));
    if (missing.length > 0) return;

    setSending(true);
    await renewSession();
    try {
      await leave(await send(values));
    } catch (error) {
      setSending(false);
      const faults = faultsOf(error, Object.keys(values));
      show(faults.fields);
      setMessage(faults.message);
    }
  }

  const submission: Submission = {
    isSending,
    message,
    onSubmit(event) {
      event.preventDefault();
      if (!isSending) void submit(event.currentTarget);
    },
  };
  return { form, submission, leave };
}
