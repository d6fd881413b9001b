import { Button, TextInput } from '@mantine/core';
import { useStore } from '@nanostores/react';
import { useState, type SubmitEvent } from 'react';
import { isSending, isUnderWay, type Show } from '../../lib/on-air/show.ts';
import { Icon } from '../Icon.tsx';
import { Alert } from '../studio/Alert.tsx';
import { EndButton } from './EndButton.tsx';
import { NowPlayingForm } from './NowPlayingForm.tsx';

interface Props {
  show: Show;
  hasInput: boolean;
  programId: string;
  programTitle: string;
}

export function ShowPanel({ show, hasInput, programId, programTitle }: Props) {
  const { phase, problem } = useStore(show.$state);
  const [title, setTitle] = useState('');

  function goLive(event: SubmitEvent) {
    event.preventDefault();
    if (!isUnderWay(phase)) void show.start(title.trim());
  }

  if (isSending(phase)) {
    return (
      <section className="panel stack">
        <h2 className="clamp" dir="auto">
          {title.trim() || programTitle}
        </h2>
        <NowPlayingForm announce={show.announce} />
        <div className="row studio-actions">
          <EndButton isEnding={phase === 'ending'} end={() => show.end()} />
        </div>
      </section>
    );
  }

  return (
    <form className="panel stack" onSubmit={goLive}>
      <h2>Show</h2>
      {problem && <Alert tone="error">{problem}</Alert>}
      {phase === 'ended' && (
        <Alert tone="info">
          Your show has ended. If the program keeps recordings, it will be among{' '}
          <a href={`/programs/${programId}/manage`}>its episodes</a> in a moment.
        </Alert>
      )}
      <TextInput
        label="Show title"
        description="Optional. Listeners see it while you are on air."
        dir="auto"
        value={title}
        onChange={(event) => setTitle(event.currentTarget.value)}
      />
      <div className="row on-air-start">
        <Button
          type="submit"
          leftSection={<Icon name="brand" />}
          disabled={!hasInput}
          loading={phase === 'starting'}
        >
          Go live
        </Button>
        {!hasInput && <p className="muted">Turn on the input first.</p>}
      </div>
    </form>
  );
}
