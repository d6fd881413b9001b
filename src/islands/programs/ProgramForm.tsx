import { Checkbox, NativeSelect, Textarea, TextInput } from '@mantine/core';
import { api } from '../../lib/api/browser.ts';
import type { Program } from '../../lib/api/types.ts';
import { formatCount } from '../../lib/format.ts';
import { toFormData } from '../../lib/forms/form-data.ts';
import { PictureField, pictureFields, type PictureChoice } from '../studio/PictureField.tsx';
import { DeleteButton } from '../studio/DeleteButton.tsx';
import { StudioForm } from '../studio/StudioForm.tsx';
import { useApiForm } from '../studio/useApiForm.ts';

type ProgramValues = Pick<Program, 'title' | 'description' | 'genre' | 'language' | 'explicit'> & {
  cover: PictureChoice;
};

interface Props {
  /** Left out when creating one. */
  program?: Program;
  kind?: 'radio';
  genres: string[];
  languages: { value: string; label: string }[];
}

export default function ProgramForm({ program, kind, genres, languages }: Props) {
  const browserLanguage = languages.find(({ value }) => value === navigator.language.split('-')[0]);
  const { form, submission, leave } = useApiForm<ProgramValues>({
    initialValues: {
      title: program?.title ?? '',
      description: program?.description ?? '',
      genre: program?.genre ?? 'Society & Culture',
      language: program?.language ?? browserLanguage?.value ?? 'en',
      explicit: program?.explicit ?? false,
      cover: 'keep',
    },
    required: () => ['title'],
    async send(values) {
      const fields = toFormData({
        ...values,
        ...pictureFields(values.cover, 'cover'),
        id: program?.id,
        kind,
      });
      const { id } = await (program ? api.programs.update(fields) : api.programs.create(fields));
      return `/programs/${id}/manage`;
    },
  });

  const deleteButton = program && (
    <DeleteButton
      label="Delete program"
      onConfirm={() => api.programs.delete(program.id).then(() => leave('/dashboard/programs'))}
    >
      “<bdi>{program.title}</bdi>” goes, with its feed
      {program.episode_count > 0 &&
        `, its ${formatCount(program.episode_count, 'published episode')}`}{' '}
      and any drafts.
    </DeleteButton>
  );

  return (
    <StudioForm
      submission={submission}
      submitLabel={program ? 'Save changes' : 'Create program'}
      otherAction={deleteButton}
    >
      <TextInput label="Title" dir="auto" {...form.getInputProps('title')} />
      <Textarea
        label="Description"
        description="What it is about. Podcast apps show this too."
        dir="auto"
        {...form.getInputProps('description')}
      />
      <PictureField
        label="Cover"
        saved={program?.cover.generated ? undefined : program?.cover}
        description="Square and at least 1400 px looks best. Without one, the program gets a cover of its own."
        {...form.getInputProps('cover')}
      />
      <div className="studio-pair">
        <NativeSelect label="Genre" data={genres} {...form.getInputProps('genre')} />
        <NativeSelect label="Language" data={languages} {...form.getInputProps('language')} />
      </div>
      <Checkbox
        label="Explicit content"
        {...form.getInputProps('explicit', { type: 'checkbox' })}
      />
    </StudioForm>
  );
}
