import { Button, NativeSelect } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { useStore } from '@nanostores/react';
import { useEffect, useRef, useState } from 'react';
import { formatCount } from '../../lib/format.ts';
import { Icon } from '../Icon.tsx';
import { Alert } from '../studio/Alert.tsx';
import { StudioProvider } from '../studio/StudioProvider.tsx';
import { TakenFormats } from './TakenFormats.tsx';
import { useLeaveWarning } from '../studio/useLeaveWarning.ts';
import './upload.css';
import { isUnderWay } from './entry.ts';
import { createUploadQueue, type Destination } from './queue.ts';
import { UploadRow } from './UploadRow.tsx';

interface Props {
  programs: { value: string; label: string }[];
  /** Blank if the creator has yet to choose. */
  chosenId: string;
}

export default function Uploader({ programs, chosenId }: Props) {
  const [queue] = useState(createUploadQueue);
  const entries = useStore(queue.$entries);
  const destination = useStore(queue.$destination);
  const [programId, setProgramId] = useState(chosenId);
  const [hasAsked, setHasAsked] = useState(false);
  const programField = useRef<HTMLSelectElement>(null);
  const left = entries.filter(isUnderWay).length;
  const saved = entries.filter(({ step }) => step === 'saved').length;
  const stopped = entries.length - left - saved;

  useLeaveWarning(() =>
    entries.some((entry) => (entry.upload ? !entry.episode : isUnderWay(entry))),
  );
  useEffect(() => () => queue.close(), [queue]);

  function save(status: Destination['status']) {
    setHasAsked(true);
    if (programId) queue.saveTo({ program_id: programId, status });
    else programField.current?.focus();
  }

  return (
    <StudioProvider>
      <div className="stack studio-form">
        <NativeSelect
          ref={programField}
          label="Program"
          data={[...(chosenId ? [] : [{ value: '', label: 'Choose a program' }]), ...programs]}
          value={programId}
          disabled={destination !== null}
          error={hasAsked && !programId && 'This field is required'}
          onChange={({ target }) => setProgramId(target.value)}
        />
        <Dropzone
          className="studio-dropzone"
          disabled={destination !== null}
          inputProps={{ 'aria-label': 'Audio files' }}
          onDrop={(files) => queue.add(files)}
        >
          <Icon name="upload" />
          <p>
            <strong>Choose audio files</strong>, or drop them here
          </p>
          <TakenFormats />
          <p className="facts">Each becomes an episode, in the order of their names</p>
        </Dropzone>
        {entries.length > 0 && (
          <ul role="list" className="stack" aria-label="Files">
            {entries.map((entry) => (
              <UploadRow key={entry.key} entry={entry} queue={queue} />
            ))}
          </ul>
        )}
        {destination && (
          <Alert tone="info">
            Keep this page open. Each episode is{' '}
            {destination.status === 'draft' ? 'saved' : 'published'} once it has uploaded, with{' '}
            {left} to go.
            {destination.status === 'published' && ' Titles go out as you see them now.'}
          </Alert>
        )}
        {saved > 0 && left === 0 && (
          <Alert tone={stopped > 0 ? 'warning' : 'info'}>
            {formatCount(saved, 'episode')} added
            {stopped > 0 && `, and ${formatCount(stopped, 'file')} left out`}.{' '}
            <a href={`/dashboard/episodes?program_id=${programId}`}>See your episodes</a>
          </Alert>
        )}
        {left > 0 && (
          <div className="row">
            {destination ? (
              <Button variant="light" onClick={() => queue.saveTo(null)}>
                Hold the rest
              </Button>
            ) : (
              <>
                <Button onClick={() => save('published')}>
                  Publish {formatCount(left, 'episode')}
                </Button>
                <Button variant="light" onClick={() => save('draft')}>
                  Save {formatCount(left, 'draft')}
                </Button>
              </>
            )}
          </div>
        )}
      </div>
    </StudioProvider>
  );
}
