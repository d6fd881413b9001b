import { Checkbox, NumberInput, Radio, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { ReactNode } from 'react';
import type { Episode } from '../../lib/api/types.ts';
import { PictureField } from '../studio/PictureField.tsx';
import { MINUTE_STEP_SECONDS } from '../studio/theme.ts';
import type { EpisodeValues } from './episode-values.ts';
import { NotesField } from '../studio/NotesField.tsx';

interface Props {
  form: Pick<UseFormReturnType<EpisodeValues>, 'getInputProps'>;
  status: Episode['status'];
  /** Left out when creating one. */
  episode?: Episode;
  /** Shown under the season and the number. */
  numberOffer?: ReactNode;
}

// The maximum leaves room for shows that number their episodes by date.
const WHOLE_NUMBER = { allowDecimal: false, allowNegative: false, min: 0, max: 2 ** 31 - 1 };

export function EpisodeFields({ form, status, episode, numberOffer }: Props) {
  return (
    <>
      <TextInput label="Title" dir="auto" {...form.getInputProps('title')} />
      <NotesField {...form.getInputProps('description')} />
      <div className="studio-pair">
        <NumberInput label="Season" {...WHOLE_NUMBER} {...form.getInputProps('season')} />
        <NumberInput label="Episode number" {...WHOLE_NUMBER} {...form.getInputProps('number')} />
      </div>
      {numberOffer}
      <PictureField
        label="Cover"
        saved={episode?.has_own_cover ? episode.cover : undefined}
        description="Without one, the episode has the program's cover."
        {...form.getInputProps('cover')}
      />
      <Checkbox
        label="Explicit content"
        {...form.getInputProps('explicit', { type: 'checkbox' })}
      />
      <Radio.Group
        label="Release"
        description={
          !episode &&
          'To add chapters or a transcript before it comes out, save a draft or schedule it.'
        }
        {...form.getInputProps('status')}
      >
        <div className="row studio-choices">
          <Radio
            value="published"
            label={episode?.status === 'published' ? 'Published' : 'Publish now'}
          />
          <Radio value="scheduled" label="Schedule" />
          <Radio value="draft" label="Draft" />
        </div>
      </Radio.Group>
      {status === 'scheduled' && (
        <TextInput
          type="datetime-local"
          step={MINUTE_STEP_SECONDS}
          label="Date and time"
          description={`In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`}
          {...form.getInputProps('published_at')}
        />
      )}
    </>
  );
}
