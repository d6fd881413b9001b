import { Button } from '@mantine/core';
import { api } from '../../lib/api/browser.ts';
import { AudioField } from '../upload/AudioField.tsx';
import { useAudioUpload } from '../upload/useAudioUpload.ts';
import { useLeaveWarning } from '../studio/useLeaveWarning.ts';
import { useRequest, type useProcessing } from './useProcessing.ts';

export function ReplaceForm({ episode, ask }: ReturnType<typeof useProcessing>) {
  const audio = useAudioUpload(() => undefined);
  const { isSending, fault, send } = useRequest(ask);
  const { state } = audio;
  useLeaveWarning(() => state.step !== 'empty');

  async function replace(uploadId: string) {
    if (!(await send(() => api.processing.replace(episode.id, uploadId)))) return;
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
          <Button loading={isSending} onClick={() => void replace(state.upload.id)}>
            Replace audio
          </Button>
        </div>
      )}
    </section>
  );
}
