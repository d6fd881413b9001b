import { Button, Textarea } from '@mantine/core';
import type { Chapter } from '../../lib/api/calls/chapters.ts';
import { readTimestampList } from '../../lib/chapters/timestamp-list.ts';
import { Alert } from '../studio/Alert.tsx';

const SKIPPED_SHOWN = 5;

interface Props {
  text: string;
  hasRows: boolean;
  /** With no text to close it. */
  onChange: (text?: string) => void;
  onTake: (chapters: Chapter[], options: { keep: boolean }) => void;
}

export function PastedList({ text, hasRows, onChange, onTake }: Props) {
  const { chapters, skipped } = readTimestampList(text);
  const { length } = chapters;

  return (
    <div className="stack">
      <Textarea
        label="Timestamp list"
        description="One chapter to a line, with its time first or last. A link on the line is kept."
        placeholder={'0:00 Welcome\n4:30 The interview\n1:02:15 Your letters'}
        rows={8}
        dir="auto"
        autoFocus
        value={text}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
      {skipped.length > 0 && (
        <Alert tone="info">
          Left out, since no time like 12:30 could be read:
          {skipped.slice(0, SKIPPED_SHOWN).map((line, index) => (
            <p key={index} className="clamp" dir="auto">
              “{line}”
            </p>
          ))}
          {skipped.length > SKIPPED_SHOWN && <p>and {skipped.length - SKIPPED_SHOWN} more</p>}
        </Alert>
      )}
      <div className="row">
        <Button disabled={length === 0} onClick={() => onTake(chapters, { keep: true })}>
          Add {length || ''} {length === 1 ? 'chapter' : 'chapters'}
        </Button>
        {hasRows && (
          <Button
            variant="default"
            disabled={length === 0}
            onClick={() => onTake(chapters, { keep: false })}
          >
            Replace the table
          </Button>
        )}
        <Button variant="default" onClick={() => onChange()}>
          Cancel
        </Button>
      </div>
    </div>
  );
}
