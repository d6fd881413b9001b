import { Button, Progress, TextInput } from '@mantine/core';
import { memo } from 'react';
import { formatClock } from '../../lib/format.ts';
import { EPISODE_STANDINGS } from '../../lib/standings.ts';
import { describeProgress, percentSent } from '../../lib/upload/progress.ts';
import { Icon } from '../Icon.tsx';
import { Alert } from '../studio/Alert.tsx';
import { RowLink, Status } from '../tables/cells.tsx';
import type { Entry } from './entry.ts';
import { titleOf, type UploadQueue } from './queue.ts';

function describe(entry: Entry) {
  const { step, file, upload, tags, fault, titleFault } = entry;
  if (step === 'queued') return 'Waiting its turn';
  if (step === 'saving') return 'Saving…';
  if (step === 'stopped') return (fault ?? titleFault) ? 'Not saved' : 'Cancelled';
  if (upload) {
    const { season, number } = tags;
    return [
      'Uploaded',
      formatClock(Math.round(upload.duration_seconds)),
      season !== undefined && `Season ${season}`,
      number !== undefined && `Episode ${number}`,
    ]
      .filter(Boolean)
      .join(' · ');
  }
  return describeProgress(entry, file);
}

interface Props {
  entry: Entry;
  queue: UploadQueue;
}

export const UploadRow = memo(function UploadRow({ entry, queue }: Props) {
  const { key, file, step, episode, upload } = entry;
  if (episode) {
    return (
      <li className="upload-row" aria-label={file.name}>
        <p className="row">
          <a className="clamp" href={`/episodes/${episode.id}`} dir="auto">
            {episode.title}
          </a>
          <Status {...EPISODE_STANDINGS[episode.status]} />
        </p>
        <RowLink
          href={`/episodes/${episode.id}/edit`}
          icon="edit"
          label={`Edit ${episode.title}`}
        />
      </li>
    );
  }

  return (
    <li className="upload-row" aria-label={file.name}>
      <div>
        <strong className="clamp" dir="auto">
          {file.name}
        </strong>
        <p className="facts">{describe(entry)}</p>
      </div>
      <div className="row">
        {step === 'stopped' && !entry.isUnusable && (
          <Button variant="light" onClick={() => queue.retry(key)}>
            Retry
          </Button>
        )}
        {step === 'sending' ? (
          <Button variant="light" onClick={() => queue.cancel(key)}>
            Cancel
          </Button>
        ) : (
          <button
            type="button"
            className="icon-button"
            aria-label={`Remove ${file.name}`}
            disabled={step === 'saving'}
            onClick={() => queue.remove(key)}
          >
            <Icon name="close" />
          </button>
        )}
      </div>
      {!entry.isUnusable && (
        <TextInput
          aria-label={`Title of ${file.name}`}
          placeholder="Title"
          dir="auto"
          value={titleOf(entry)}
          error={entry.titleFault}
          readOnly={step === 'saving'}
          onChange={({ target }) => queue.rename(key, target.value)}
        />
      )}
      {entry.tags.description && (
        <p className="facts clamp">
          Show notes: <bdi>{entry.tags.description}</bdi>
        </p>
      )}
      {step === 'sending' && (
        <Progress aria-label={`Upload of ${file.name}`} value={percentSent(entry, file)} />
      )}
      {upload?.warning && <Alert tone="warning">{upload.warning}</Alert>}
      {entry.fault && <Alert tone="error">{entry.fault}</Alert>}
    </li>
  );
});
