import { Dropzone } from '@mantine/dropzone';
import { navigate } from 'astro:transitions/client';
import { useState } from 'react';
import { api } from '../../lib/api/browser.ts';
import { toFormData } from '../../lib/forms/form-data.ts';
import { showSnackbar } from '../../lib/page/snackbar.ts';
import { Icon } from '../Icon.tsx';
import { Alert } from '../studio/Alert.tsx';
import { DeleteButton } from '../studio/DeleteButton.tsx';
import { StudioProvider } from '../studio/StudioProvider.tsx';
import { useRequest } from '../studio/useRequest.ts';

interface Props {
  episodeId: string;
  hasTranscript: boolean;
}

export default function TranscriptUpload({ episodeId, hasTranscript }: Props) {
  const { isSending, fault, send } = useRequest();
  const [fileName, setFileName] = useState('');

  async function showResult(confirmation: string) {
    const path = `/episodes/${episodeId}/edit/transcript`;
    if (location.pathname === path) await navigate(path, { history: 'replace' });
    showSnackbar(confirmation);
  }

  function upload(file: File) {
    setFileName(file.name);
    send(async () => {
      await api.transcripts.upload(episodeId, toFormData({ file }));
      await showResult('Transcript saved');
    });
  }

  async function remove() {
    await api.transcripts.remove(episodeId);
    await showResult('Transcript removed');
  }

  return (
    <StudioProvider>
      <div className="stack">
        {/* Any file may be chosen: the server goes by content, and says what is wrong with it. */}
        <Dropzone
          className="studio-dropzone"
          multiple={false}
          loading={isSending}
          inputProps={{ 'aria-label': 'Transcript file' }}
          onDrop={([file]) => file && upload(file)}
        >
          <Icon name="upload" />
          <p>
            <strong>{hasTranscript ? 'Choose a file to replace it' : 'Choose a transcript'}</strong>
            , or drop it here
          </p>
          <p className="facts">WebVTT, SRT or Podcasting 2.0 JSON, up to 10 MB</p>
        </Dropzone>
        {fault && <Alert tone="error">{`${fileName}: ${fault}`}</Alert>}
        {hasTranscript && (
          <div className="row">
            <DeleteButton label="Remove the transcript" onConfirm={remove}>
              It leaves the site, the feed and search.
            </DeleteButton>
          </div>
        )}
      </div>
    </StudioProvider>
  );
}
