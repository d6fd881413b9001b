import { NativeSelect, TextInput } from '@mantine/core';
import { useRef } from 'react';
import { api } from '../../lib/api/browser.ts';
import { ApiError } from '../../lib/api/error.ts';
import type { Upload } from '../../lib/api/types.ts';
import { toFormData } from '../../lib/forms/form-data.ts';
import { Alert } from '../studio/Alert.tsx';
import { AudioField } from '../upload/AudioField.tsx';
import {
  episodeFields,
  episodePath,
  episodeValues,
  requiredEpisodeValues,
  titleFrom,
} from './episode-values.ts';
import { EpisodeFields } from './EpisodeFields.tsx';
import { NextNumber } from './NextNumber.tsx';
import { StudioForm } from '../studio/StudioForm.tsx';
import { useApiForm } from '../studio/useApiForm.ts';
import { useAudioUpload } from '../upload/useAudioUpload.ts';

interface Props {
  /** The programs to choose from. With none, the form creates the first. */
  programs: { value: string; label: string }[];
}

const SUBMIT_LABELS = {
  published: 'Publish episode',
  scheduled: 'Schedule episode',
  draft: 'Save draft',
};

async function createFirstProgram(title: string) {
  try {
    return (await api.programs.create({ title })).id;
  } catch (error) {
    if (!(error instanceof ApiError && error.fields.title)) throw error;
    throw new ApiError(error.status, { errors: { program_title: error.fields.title } });
  }
}

export default function NewEpisodeForm({ programs }: Props) {
  const audio = useAudioUpload(prefill);
  const { form, submission } = useApiForm({
    initialValues: {
      ...episodeValues(),
      program_id: programs.length === 1 ? (programs[0]?.value ?? '') : '',
      program_title: '',
      upload_id: '',
    },
    isBusy: audio.state.step !== 'empty',
    required: (values) => [
      ...(audio.state.step === 'empty' ? ['upload_id' as const] : []),
      programs.length > 0 ? 'program_id' : 'program_title',
      ...requiredEpisodeValues(values),
    ],
    send,
  });

  async function send(): Promise<string> {
    isAwaitingUpload.current = true;
    const upload = await audio.finished().finally(() => (isAwaitingUpload.current = false));
    // Read after the wait, since the creator may have typed on meanwhile.
    const values = form.getValues();
    const program_id = values.program_id || (await createFirstProgram(values.program_title));
    form.setFieldValue('program_id', program_id);
    const episode = await api.episodes.create(
      toFormData({ ...episodeFields(values), program_id, upload_id: upload.id }),
    );
    audio.handOver();
    return episodePath(episode);
  }

  // Tags fill what is empty or came from the previous file, never what the creator typed. Once
  // they have pressed Publish, a tag would go out without their having seen it.
  const isAwaitingUpload = useRef(false);
  const prefilled = useRef<Record<string, string | number>>({});
  function prefill({ tags, filename }: Upload) {
    if (isAwaitingUpload.current) return;
    const { title = titleFrom(filename), description = '', season = '', number = '' } = tags;
    const offered = { title, description, season, number };
    for (const [name, value] of Object.entries(offered)) {
      const current = form.getValues()[name];
      if (current === '' || current === prefilled.current[name]) form.setFieldValue(name, value);
    }
    prefilled.current = offered;
  }

  function choose(file: File) {
    form.clearFieldError('upload_id');
    audio.start(file);
  }

  const chosenId = form.values.program_id;
  const numberOffer = chosenId && (
    <NextNumber key={chosenId} programId={chosenId} typed={form.values} onTake={form.setValues} />
  );

  return (
    <StudioForm submission={submission} submitLabel={SUBMIT_LABELS[form.values.status]}>
      <AudioField
        state={audio.state}
        error={form.errors.upload_id}
        onChoose={choose}
        onCancel={audio.cancel}
      />
      {programs.length === 0 && (
        <TextInput
          label="Program name"
          description="The show that this episode belongs to. You can add its cover and details later."
          dir="auto"
          {...form.getInputProps('program_title')}
        />
      )}
      {programs.length > 1 && (
        <NativeSelect
          label="Program"
          data={[{ value: '', label: 'Choose a program' }, ...programs]}
          {...form.getInputProps('program_id')}
        />
      )}
      <EpisodeFields form={form} status={form.values.status} numberOffer={numberOffer} />
      {submission.isSending && audio.state.step !== 'ready' && (
        <Alert tone="info">
          Keep this page open. The episode is saved as soon as the upload ends.
        </Alert>
      )}
    </StudioForm>
  );
}
