import { useForm } from '@mantine/form';
import { api } from '../../lib/api/browser.ts';
import type { Chapter } from '../../lib/api/calls/chapters.ts';
import { showSnackbar } from '../../lib/page/snackbar.ts';
import { $savedChapters } from '../player/useChapters.ts';
import { useLeaveWarning } from '../studio/useLeaveWarning.ts';
import { useSubmission } from '../studio/useSubmission.ts';
import { chapterOf, rowOf, startOf } from './rows.ts';

const FIELDS = ['start_seconds', 'title', 'url'];

/** Unlike other forms it stays on its page, since chapters are saved, heard and mended in turns. */
export function useChapterForm(episodeId: string, saved: Chapter[], isPasting: boolean) {
  const form = useForm({ initialValues: { chapters: saved.map(rowOf) } });
  useLeaveWarning(() => isPasting || form.isDirty());

  const rows = () => form.getValues().chapters;

  function check() {
    const unread = rows().flatMap((row, at) => (Number.isNaN(startOf(row)) ? [at] : []));
    return {
      fields: Object.fromEntries(
        unread.map((at) => [`chapters.${at}.start_seconds`, 'Write it like 12:30']),
      ),
      message: isPasting ? 'Add the pasted list to the table first, or cancel it.' : undefined,
    };
  }

  async function save() {
    const sent = rows();
    const chapters = await api.chapters.save(episodeId, sent.map(chapterOf));
    const values = { chapters: chapters.map(rowOf) };
    // What was typed while the request was on its way stays, and stays unsaved.
    if (rows() === sent) form.setValues(values);
    form.resetDirty(values);
    $savedChapters.set({ episodeId, chapters });
    showSnackbar('Chapters saved');
  }

  const submission = useSubmission({
    check,
    save,
    fieldNames: () => rows().flatMap((_, at) => FIELDS.map((name) => `chapters.${at}.${name}`)),
    setErrors: form.setErrors,
  });
  return { form, submission };
}
