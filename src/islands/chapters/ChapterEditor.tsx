import { Button } from '@mantine/core';
import { useStore } from '@nanostores/react';
import { useState } from 'react';
import type { Chapter } from '../../lib/api/calls/chapters.ts';
import { writeClock } from '../../lib/chapters/clock.ts';
import { $positionSeconds, $track } from '../../lib/player/state.ts';
import { Icon } from '../Icon.tsx';
import { StudioForm } from '../studio/StudioForm.tsx';
import { ChapterRow } from './ChapterRow.tsx';
import './chapters.css';
import { PastedList } from './PastedList.tsx';
import { rowOf, startOf } from './rows.ts';
import { useChapterForm } from './useChapterForm.ts';

interface Props {
  episodeId: string;
  chapters: Chapter[];
}

const heardSeconds = () => Math.floor($positionSeconds.get());

export default function ChapterEditor({ episodeId, chapters }: Props) {
  const [pasted, setPasted] = useState<string>();
  const [addedKey, setAddedKey] = useState<number>();
  const { form, submission } = useChapterForm(episodeId, chapters, Boolean(pasted?.trim()));
  const isInPlayer = useStore($track)?.id === episodeId;
  const rows = form.values.chapters;

  function add() {
    const start = isInPlayer ? heardSeconds() : 0;
    const row = rowOf({ start_seconds: start, title: '' });
    const isKnown = (isInPlayer || rows.length === 0) && !rows.map(startOf).includes(start);
    const next = isKnown ? rows.findIndex((other) => startOf(other) > start) : -1;
    const added = isKnown ? row : { ...row, start_seconds: '' };
    form.insertListItem('chapters', added, next < 0 ? rows.length : next);
    setAddedKey(row.key);
  }

  function take(list: Chapter[], { keep }: { keep: boolean }) {
    const all = [...(keep ? rows : []), ...list.map(rowOf)];
    form.setValues({ chapters: all.sort((a, b) => startOf(a) - startOf(b)) });
    setPasted(undefined);
  }

  return (
    <StudioForm
      submission={submission}
      submitLabel="Save chapters"
      otherAction={form.isDirty() && <span className="muted">Not saved yet</span>}
    >
      {rows.length === 0 && pasted === undefined && (
        <p className="chapter-none muted">No chapters yet. Add them one by one, or paste a list.</p>
      )}
      {rows.length > 0 && (
        <ol className="chapter-table" aria-label="Chapters">
          {rows.map(({ key }, index) => (
            <ChapterRow
              key={key}
              number={index + 1}
              isNew={key === addedKey}
              inputOf={(name) => form.getInputProps(`chapters.${index}.${name}`)}
              onTakePosition={
                isInPlayer
                  ? () =>
                      form.setFieldValue(
                        `chapters.${index}.start_seconds`,
                        writeClock(heardSeconds()),
                      )
                  : undefined
              }
              onRemove={() => form.removeListItem('chapters', index)}
            />
          ))}
        </ol>
      )}
      {pasted === undefined ? (
        <div className="row">
          <Button variant="default" leftSection={<Icon name="plus" />} onClick={add}>
            Add a chapter
          </Button>
          <Button
            variant="default"
            leftSection={<Icon name="chapters" />}
            onClick={() => setPasted('')}
          >
            Paste a list
          </Button>
        </div>
      ) : (
        <PastedList text={pasted} hasRows={rows.length > 0} onChange={setPasted} onTake={take} />
      )}
    </StudioForm>
  );
}
