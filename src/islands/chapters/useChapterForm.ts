import { useForm, type FormErrors } from '@mantine/form';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { api } from '../../lib/api/browser.ts';
import { renewSession } from '../../lib/api/listener.ts';
import type { Chapter } from '../../lib/api/calls/chapters.ts';
import { faultsOf } from '../../lib/forms/faults.ts';
import { showSnackbar } from '../../lib/page/snackbar.ts';
import { $savedChapters } from '../player/useChapters.ts';
import type { Submission } from '../studio/useApiForm.ts';
import { useLeaveWarning } from '../studio/useLeaveWarning.ts';
import { chapterOf, rowOf, startOf } from './rows.ts';

const FIELDS = ['start_seconds', 'title', 'url'];

/** Unlike other forms it stays on its page, since chapters are saved, heard and mended in turns. */
export function useChapterForm(episodeId: string, saved: Chapter[], isPasting: boolean) {
  const form = useForm({ initialValues: { chapters: saved.map(rowOf) } });
  const [isSending, setSending] = useState(false);
  const [message, setMessage] = useState<string>();
  useLeaveWarning(() => isPasting || form.isDirty());

  async function submit(element: HTMLFormElement) {
    function show(errors: FormErrors) {
      flushSync(() => form.setErrors(errors));
      element.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
    }

    const rows = form.getValues().chapters;
    const unread = rows.flatMap((row, index) => (Number.isNaN(startOf(row)) ? [index] : []));
    setMessage(isPasting ? 'Add the pasted list to the table first, or cancel it.' : undefined);
    show(
      Object.fromEntries(
        unread.map((at) => [`chapters.${at}.start_seconds`, 'Write it like 12:30']),
      ),
    );
    if (unread.length > 0 || isPasting) return;

    setSending(true);
    await renewSession();
    try {
      const chapters = await api.chapters.save(episodeId, rows.map(chapterOf));
      const values = { chapters: chapters.map(rowOf) };
      // What was typed while the request was on its way stays, and stays unsaved.
      if (form.getValues().chapters === rows) form.setValues(values);
      form.resetDirty(values);
      $savedChapters.set({ episodeId, chapters });
      showSnackbar('Chapters saved');
    } catch (error) {
      const names = rows.flatMap((_, index) => FIELDS.map((name) => `chapters.${index}.${name}`));
      const faults = faultsOf(error, names);
      show(faults.fields);
      setMessage(faults.message);
    } finally {
      setSending(false);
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
  return { form, submission };
}
