import { useState, type SubmitEvent } from 'react';
import { flushSync } from 'react-dom';
import { renewSession } from '../../lib/api/listener.ts';
import { faultsOf, type Faults } from '../../lib/forms/faults.ts';

export interface Submission {
  onSubmit: (event: SubmitEvent<HTMLFormElement>) => void;
  isSending: boolean;
  message: string | undefined;
}

interface Steps {
  /** What can be told without asking the API. Any fault holds the form back. */
  check: () => Faults;
  save: () => Promise<void>;
  /** The fields beside which a refusal can be shown. */
  fieldNames: () => string[];
  setErrors: (errors: Faults['fields']) => void;
}

/** Sends a form, shows each fault beside its field and moves the focus to the first. */
export function useSubmission({ check, save, fieldNames, setErrors }: Steps): Submission {
  const [isSending, setSending] = useState(false);
  const [message, setMessage] = useState<string>();

  async function submit(element: HTMLFormElement) {
    function show(faults: Faults) {
      flushSync(() => setErrors(faults.fields));
      setMessage(faults.message);
      element.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
    }

    const found = check();
    show(found);
    if (found.message !== undefined || Object.keys(found.fields).length > 0) return;

    setSending(true);
    await renewSession();
    try {
      await save();
    } catch (error) {
      show(faultsOf(error, fieldNames()));
    } finally {
      setSending(false);
    }
  }

  return {
    isSending,
    message,
    onSubmit(event) {
      event.preventDefault();
      if (!isSending) void submit(event.currentTarget);
    },
  };
}
