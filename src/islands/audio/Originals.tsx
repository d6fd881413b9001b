import { Button } from '@mantine/core';
import { useState } from 'react';
import { api } from '../../lib/api/browser.ts';
import { formatBytes, formatClock, timeFormat } from '../../lib/format.ts';
import { ConfirmDialog } from '../studio/ConfirmDialog.tsx';
import type { Processing } from './useProcessing.ts';

const WHEN = timeFormat('clock');

export function Originals({ episode, processing, show }: Processing) {
  const [chosenId, setChosenId] = useState<string>();
  const { original, replaced, start_seconds, end_seconds, is_levelled } = processing;
  const isEdited = start_seconds > 0 || end_seconds !== null || is_levelled;

  return (
    <section className="stack">
      <h2>Originals</h2>
      {[original, ...replaced].map(({ id, path, format, ...file }) => (
        <div key={id} className="audio-original">
          <div>
            <a href={path} download>
              Download {format.toUpperCase()}
            </a>
            <p className="facts">
              {id === original.id ? 'In use' : 'Replaced'} ·{' '}
              {formatClock(Math.round(file.duration_seconds))} · {formatBytes(file.size_bytes)} ·{' '}
              {WHEN.format(new Date(file.created_at))}
            </p>
          </div>
          {(id !== original.id || isEdited) && (
            <Button variant="light" onClick={() => setChosenId(id)}>
              {id === original.id ? 'Undo all edits' : 'Go back to this'}
            </Button>
          )}
        </div>
      ))}
      {chosenId && (
        <ConfirmDialog
          title="Go back to this original?"
          confirmLabel="Go back"
          onConfirm={() => api.processing.restore(episode.id, chosenId).then(show)}
          onClose={() => setChosenId(undefined)}
        >
          <p>Listeners get all of it, with no trim or levelling.</p>
        </ConfirmDialog>
      )}
    </section>
  );
}
