import { Button, Input, Progress } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import type { ReactNode } from 'react';
import { formatBytes, formatClock } from '../../lib/format.ts';
import { describeProgress, percentSent } from '../../lib/upload/progress.ts';
import { Icon } from '../Icon.tsx';
import { Alert } from '../studio/Alert.tsx';
import { TakenFormats } from './TakenFormats.tsx';
import type { UploadState } from './useAudioUpload.ts';
import './upload.css';

interface Props {
  state: UploadState;
  error: ReactNode;
  onChoose: (file: File) => void;
  onCancel: () => void;
}

function describe(state: Exclude<UploadState, { step: 'empty' }>): string {
  if (state.step === 'ready') {
    const { format, duration_seconds, size_bytes } = state.upload;
    return `Uploaded · ${format.toUpperCase()} · ${formatClock(Math.round(duration_seconds))} · ${formatBytes(size_bytes)}`;
  }
  return describeProgress(state, state.file);
}

export function AudioField({ state, error, onChoose, onCancel }: Props) {
  if (state.step === 'empty') {
    const fault = state.fault ?? error;
    return (
      <div className="stack">
        {/* Any file may be chosen: the server goes by content, and says what is wrong with it. */}
        <Dropzone
          className="studio-dropzone"
          multiple={false}
          aria-invalid={Boolean(fault)}
          inputProps={{ 'aria-label': 'Audio file' }}
          onDrop={([file]) => file && onChoose(file)}
        >
          <Icon name="upload" />
          <p>
            <strong>Choose an audio file</strong>, or drop it here
          </p>
          <TakenFormats />
        </Dropzone>
        {fault && <Alert tone="error">{fault}</Alert>}
      </div>
    );
  }

  return (
    <div className="upload-file">
      <div>
        <strong className="clamp" dir="auto">
          {state.file.name}
        </strong>
        <p className="facts" role={state.step === 'ready' ? 'status' : undefined}>
          {describe(state)}
        </p>
      </div>
      <Button variant="light" onClick={onCancel}>
        {state.step === 'ready' ? 'Remove file' : 'Cancel upload'}
      </Button>
      {state.step === 'sending' && (
        <Progress aria-label="Upload" value={percentSent(state, state.file)} />
      )}
      {state.step === 'ready' && state.upload.warning && (
        <Alert tone="warning">{state.upload.warning}</Alert>
      )}
      {error && <Input.Error>{error}</Input.Error>}
    </div>
  );
}
