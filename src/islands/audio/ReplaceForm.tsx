import { Button } from '@mantine/core';
import { api } from '../../lib/api/browser.ts';
import { useRequest } from '../studio/useRequest.ts';
import { AudioField } from '../upload/AudioField.tsx';
import { useAudioUpload } from '../upload/useAudioUpload.ts';
import { useLeaveWarning } from '../studio/useLeaveWarning.ts';
import type { Processing } from './useProcessing.ts';

export function ReplaceForm({ episode, show }: Processing) {
  const audio = useAudioUpload(() => undefined);
  const { isSending, fault, send } = useRequest();
  const { state } = audio;
  useLeaveWarning(() => state.step !== 'empty');

  async function replace(uploadId: string) {
    show(await api.processing.replace(episode.id, uploadId));
    audio.handOver();
    audio.cancel();
  }

  return (
    <section className="stack">
      <h2>Replace the audio</h2>
      <p className="muted">
        Podcast apps see the same episode, not a new one. Comments and the transcript keep their
        times, and so do chapters unless the file has its own.
      </p>
      <AudioField state={state} error={fault} onChoose={audio.start} onCancel={audio.cancel} />
      {state.step === 'ready' && (
        <div className="row">
          <Button loading={isSending} onClick={() => send(() => replace(state.upload.id))}>
            Replace audio
          </Button>
        </div>
      )}
    </section>
  );
}
