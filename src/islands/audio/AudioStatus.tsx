import { Button } from '@mantine/core';
import { api } from '../../lib/api/browser.ts';
import { formatBytes, formatClock } from '../../lib/format.ts';
import { Alert } from '../studio/Alert.tsx';
import { useRequest } from '../studio/useRequest.ts';
import { formatLufs } from './format.ts';
import type { Processing } from './useProcessing.ts';

export function AudioStatus({ episode, processing, show }: Processing) {
  const { isSending, fault, send } = useRequest();
  const { state, has_ffmpeg, lufs } = processing;
  const facts = {
    Length: formatClock(Math.round(episode.duration_seconds ?? 0)),
    Size: formatBytes(episode.audio_size_bytes ?? 0),
    Loudness: lufs !== null && formatLufs(lufs),
    'Data saver': episode.data_saver && formatBytes(episode.data_saver.size_bytes),
  };
  const retry = (label: string) => (
    <Button
      variant="light"
      loading={isSending}
      onClick={() => send(() => api.processing.retry(episode.id).then(show))}
    >
      {label}
    </Button>
  );

  return (
    <section className="stack">
      <h2>What listeners get</h2>
      <dl className="audio-facts">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt className="facts">{name}</dt>
            <dd>{typeof value === 'string' ? value : '–'}</dd>
          </div>
        ))}
      </dl>
      {state === 'working' && (
        <Alert tone="info">
          Processing. You can leave this page. Until it is done, listeners get the audio above.
        </Alert>
      )}
      {state === 'needs-ffmpeg' && has_ffmpeg && (
        <Alert tone="info">
          <p>This episode is in line to be measured.</p>
          {retry('Do it now')}
        </Alert>
      )}
      {state === 'failed' && (
        <Alert tone="error">
          <p>The audio could not be processed. Try again, or replace the file below.</p>
          <p>
            <small>{processing.fault}</small>
          </p>
          {retry('Try again')}
        </Alert>
      )}
      {fault && <Alert tone="error">{fault}</Alert>}
    </section>
  );
}
