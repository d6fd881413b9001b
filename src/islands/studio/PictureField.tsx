import { Button, FileButton, Input } from '@mantine/core';
import { useRef, type ReactNode } from 'react';
import type { Cover } from '../../lib/api/types.ts';
import { Icon } from '../Icon.tsx';
import { FilePreview } from './FilePreview.tsx';

/** Keep the saved picture, remove it, or replace it with a file. */
export type PictureChoice = 'keep' | 'remove' | File;

export const pictureFields = (choice: PictureChoice, field: string) => ({
  [field]: choice instanceof File ? choice : undefined,
  [`remove_${field}`]: choice === 'remove' || undefined,
});

interface Props {
  label: string;
  isRound?: boolean;
  /** The picture that was saved earlier, if any. */
  saved?: Pick<Cover, 'sizes'>;
  description: string;
  value?: PictureChoice;
  error?: ReactNode;
  onChange: (choice: PictureChoice) => void;
}

export function PictureField({
  label,
  isRound,
  saved,
  description,
  value,
  error,
  onChange,
}: Props) {
  const clearInput = useRef<() => void>(null);
  const noun = label.toLowerCase();
  const kept = value === 'keep' ? saved : undefined;
  const hasPicture = value instanceof File || kept !== undefined;

  function remove() {
    clearInput.current?.();
    onChange(saved ? 'remove' : 'keep');
  }

  return (
    <Input.Wrapper
      label={label}
      labelElement="div"
      description={description}
      error={error}
      size="md"
    >
      <div className="studio-picture" data-round={isRound}>
        {value instanceof File && <FilePreview file={value} alt={`The chosen ${noun}`} />}
        {kept && <img src={(kept.sizes[1] ?? kept.sizes[0])?.path} alt={`The current ${noun}`} />}
        {!hasPicture && (
          <span>
            <Icon name="picture" />
          </span>
        )}
        <div className="row">
          <FileButton
            accept="image/jpeg,image/png,image/webp"
            resetRef={clearInput}
            inputProps={{ 'aria-label': `${label} file` }}
            onChange={(file) => file && onChange(file)}
          >
            {(props) => (
              <Button variant="light" aria-invalid={Boolean(error)} {...props}>
                Choose a picture
              </Button>
            )}
          </FileButton>
          {hasPicture && (
            <Button variant="caution" onClick={remove}>
              Remove {noun}
            </Button>
          )}
        </div>
      </div>
    </Input.Wrapper>
  );
}
