import { Button, FileButton, Input } from '@mantine/core';
import { useRef, type ReactNode } from 'react';
import type { User } from '../../lib/api/types.ts';
import { avatarOf } from '../../lib/avatar.ts';
import { FilePreview } from '../studio/FilePreview.tsx';

export type AvatarChoice = 'keep' | 'remove' | File;

interface Props {
  user: User;
  value?: AvatarChoice;
  error?: ReactNode;
  onChange: (choice: AvatarChoice) => void;
}

export function AvatarField({ user, value, error, onChange }: Props) {
  const clearInput = useRef<() => void>(null);
  const { src, initial, style } = avatarOf(user, 96);
  const kept = value === 'keep' && src && <img src={src} alt="Your avatar" />;
  const picture =
    value instanceof File ? <FilePreview file={value} alt="The chosen avatar" /> : kept;

  function remove() {
    clearInput.current?.();
    onChange(src ? 'remove' : 'keep');
  }

  return (
    <Input.Wrapper
      label="Avatar"
      labelElement="div"
      description="JPEG, PNG or WebP. It is cut to a circle."
      error={error}
      size="md"
    >
      <div className="row" style={{ gap: 16, marginBlock: 8 }}>
        <span className="avatar" style={style as object}>
          {picture || initial}
        </span>
        <FileButton
          accept="image/jpeg,image/png,image/webp"
          resetRef={clearInput}
          inputProps={{ 'aria-label': 'Avatar file' }}
          onChange={(file) => file && onChange(file)}
        >
          {(props) => (
            <Button variant="light" aria-invalid={Boolean(error)} {...props}>
              Choose a picture
            </Button>
          )}
        </FileButton>
        {picture && (
          <Button variant="caution" onClick={remove}>
            Remove avatar
          </Button>
        )}
      </div>
    </Input.Wrapper>
  );
}
