import { Button, Checkbox, TextInput } from '@mantine/core';
import { useState, type SubmitEvent } from 'react';
import { api } from '../../lib/api/browser.ts';
import { parseStartTime } from '../../lib/player/time-link.ts';
import { Icon } from '../Icon.tsx';
import { Alert } from '../studio/Alert.tsx';
import { useLeaveWarning } from '../studio/useLeaveWarning.ts';
import { useRequest } from '../studio/useRequest.ts';
import { formatLufs, formatMoment } from './format.ts';
import { usePreview } from './usePreview.ts';
import type { Processing } from './useProcessing.ts';
import { Waveform, type Cut } from './Waveform.tsx';

const PREVIEW_SECONDS = 5;
const LABELS = { start: 'Start', end: 'End' };

export function EditForm({ episode, processing, show }: Processing) {
  const { original, start_seconds, end_seconds } = processing;
  const seconds = Math.round(original.duration_seconds * 10) / 10;
  const saved = { start: formatMoment(start_seconds), end: formatMoment(end_seconds ?? seconds) };
  const [typed, setTyped] = useState(saved);
  const [isLevelled, setLevelled] = useState(processing.is_levelled);
  const { isSending, fault, send } = useRequest();
  // Browsers cannot play every original, and an untrimmed episode has the same timing.
  const isWhole = processing.state === 'done' && start_seconds === 0 && end_seconds === null;
  const preview = usePreview(isWhole ? episode.play_path : original.path);

  const parsed = {
    start: parseStartTime(typed.start.trim()),
    end: parseStartTime(typed.end.trim()),
  };
  const cut = { start: parsed.start ?? 0, end: Math.min(parsed.end ?? seconds, seconds) };
  const isChanged =
    typed.start !== saved.start || typed.end !== saved.end || isLevelled !== processing.is_levelled;
  useLeaveWarning(() => isChanged);

  function move(edge: keyof Cut, at: number) {
    const allowed = edge === 'start' ? Math.min(at, cut.end - 1) : Math.max(at, cut.start + 1);
    setTyped({ ...typed, [edge]: formatMoment(Math.max(0, allowed)) });
  }

  function hear(edge: keyof Cut) {
    const from = edge === 'start' ? cut.start : Math.max(cut.start, cut.end - PREVIEW_SECONDS);
    void preview.toggle(edge, from, Math.min(cut.end, from + PREVIEW_SECONDS));
  }

  function save(event: SubmitEvent) {
    event.preventDefault();
    if (parsed.start === undefined || parsed.end === undefined) return;
    const trim = { start_seconds: cut.start, end_seconds: cut.end < seconds ? cut.end : null };
    send(() => api.processing.edit(episode.id, { ...trim, is_levelled: isLevelled }).then(show));
  }

  return (
    <form className="stack" noValidate onSubmit={save}>
      <h2>Trim and level</h2>
      <Waveform
        peaks={original.peaks}
        seconds={seconds}
        cut={cut}
        playhead={preview.playing?.at}
        onMove={move}
      />
      {!original.peaks && (
        <p className="facts">The waveform appears once the audio is processed.</p>
      )}
      <div className="studio-pair">
        {(['start', 'end'] as const).map((edge) => (
          <div key={edge} className="stack">
            <TextInput
              label={LABELS[edge]}
              value={typed[edge]}
              error={parsed[edge] === undefined && 'Give a time like 1:05.5'}
              onChange={({ target }) => setTyped({ ...typed, [edge]: target.value })}
            />
            <Button
              variant="light"
              leftSection={<Icon name={preview.playing?.name === edge ? 'pause' : 'play'} />}
              onClick={() => hear(edge)}
            >
              Hear {edge}
            </Button>
          </div>
        ))}
      </div>
      {preview.hasFailed && (
        <Alert tone="warning">
          This browser could not play the original. Trimming works all the same.
        </Alert>
      )}
      <p className="muted">
        Chapters, timed comments and the transcript move with a trim. Listeners lose what you cut,
        but your original is kept.
      </p>
      <Checkbox
        label="Level to −16 LUFS, the usual loudness of podcasts"
        description={
          original.lufs !== null && `The original measures ${formatLufs(original.lufs)}.`
        }
        checked={isLevelled}
        onChange={({ target }) => setLevelled(target.checked)}
      />
      {fault && <Alert tone="error">{fault}</Alert>}
      <div className="row">
        <Button type="submit" loading={isSending} disabled={!isChanged}>
          Apply changes
        </Button>
      </div>
    </form>
  );
}
