import { Button, TextInput } from '@mantine/core';
import { useState, type SubmitEvent } from 'react';
import { useRequest } from '../studio/useRequest.ts';

export function NowPlayingForm({ announce }: { announce: (playing: string) => Promise<void> }) {
  const [typed, setTyped] = useState('');
  const [shown, setShown] = useState('');
  const { fault, send } = useRequest();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    send(() => announce(typed.trim()).then(() => setShown(typed.trim())));
  }

  return (
    <form className="stack" onSubmit={submit}>
      <TextInput
        label="Now playing"
        description="Each change becomes a chapter of the recording. Leave it empty to clear it."
        placeholder="Artist - Title"
        dir="auto"
        autoComplete="off"
        value={typed}
        error={fault}
        onChange={(event) => setTyped(event.currentTarget.value)}
        inputContainer={(field) => (
          <div className="on-air-playing">
            {field}
            <Button type="submit">Update</Button>
          </div>
        )}
      />
      <p className="muted" role="status">
        Listeners see {shown ? <bdi>“{shown}”</bdi> : 'no track yet'}.
      </p>
    </form>
  );
}
