import { TextInput, type TextInputProps } from '@mantine/core';
import { Icon } from '../Icon.tsx';
import type { Row } from './rows.ts';

interface Props {
  number: number;
  /** Just added, so it takes the focus. */
  isNew: boolean;
  inputOf: (name: keyof Row) => TextInputProps;
  /** Left out while the player has something else. */
  onTakePosition?: () => void;
  onRemove: () => void;
}

export function ChapterRow({ number, isNew, inputOf, onTakePosition, onRemove }: Props) {
  const start = inputOf('start_seconds');
  return (
    <li>
      <TextInput
        className="chapter-start"
        aria-label={`Start of chapter ${number}`}
        placeholder="0:00"
        autoComplete="off"
        autoFocus={isNew && !start.value}
        {...start}
      />
      <button
        type="button"
        className="icon-button chapter-position"
        aria-label={`Use the player's position for chapter ${number}`}
        title={
          onTakePosition ? "Use the player's position" : 'Play the episode to use its position'
        }
        disabled={!onTakePosition}
        onClick={onTakePosition}
      >
        <Icon name="position" />
      </button>
      <TextInput
        className="chapter-title"
        aria-label={`Title of chapter ${number}`}
        placeholder="Title"
        dir="auto"
        autoComplete="off"
        autoFocus={isNew && Boolean(start.value)}
        {...inputOf('title')}
      />
      <TextInput
        className="chapter-link"
        type="url"
        aria-label={`Link of chapter ${number}`}
        placeholder="Link (optional)"
        autoComplete="off"
        {...inputOf('url')}
      />
      <button
        type="button"
        className="icon-button chapter-remove"
        aria-label={`Remove chapter ${number}`}
        title="Remove"
        onClick={onRemove}
      >
        <Icon name="trash" />
      </button>
    </li>
  );
}
