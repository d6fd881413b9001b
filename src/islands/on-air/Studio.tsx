import { useStore } from '@nanostores/react';
import { useEffect, useRef, useState } from 'react';
import { transport } from '../../lib/api/browser-transport.ts';
import { createClient } from '../../lib/api/client.ts';
import { studioCalls } from '../../lib/on-air/calls.ts';
import { createInput } from '../../lib/on-air/input.ts';
import { createShow, isSending, isUnderWay } from '../../lib/on-air/show.ts';
import { Alert } from '../studio/Alert.tsx';
import { StudioProvider } from '../studio/StudioProvider.tsx';
import { useLeaveWarning } from '../studio/useLeaveWarning.ts';
import { InputPanel } from './InputPanel.tsx';
import './on-air.css';
import { ShowPanel } from './ShowPanel.tsx';
import { StatusBoard } from './StatusBoard.tsx';

interface Props {
  programId: string;
  programTitle: string;
}

function Desk({ programId, programTitle }: Props) {
  const [input] = useState(createInput);
  const [show] = useState(() => createShow(studioCalls(createClient(transport), programId), input));
  const { status } = useStore(input.$state);
  useLeaveWarning(() => isUnderWay(show.$state.get().phase));
  useEffect(() => input.close, [input]);

  // From the first show on, its controls stand right under the meter.
  const isOnAir = isSending(useStore(show.$state).phase);
  const [hasAired, setHasAired] = useState(false);
  if (isOnAir && !hasAired) setHasAired(true);

  // Going on or off air replaces the button that had the focus.
  const board = useRef<HTMLElement>(null);
  useEffect(() => {
    if (hasAired) board.current?.focus();
  }, [hasAired, isOnAir]);

  return (
    <StudioProvider>
      <StatusBoard ref={board} show={show} input={input} />
      {!hasAired && <InputPanel input={input} />}
      <ShowPanel
        show={show}
        hasInput={status === 'on'}
        programId={programId}
        programTitle={programTitle}
      />
      {hasAired && <InputPanel input={input} />}
    </StudioProvider>
  );
}

function Unavailable() {
  return (
    <Alert tone="warning">
      {isSecureContext
        ? 'This browser cannot capture sound. Use a newer one'
        : 'The studio needs https: browsers keep the microphone from any other page, except on localhost. Ask your admin for an https address'}
      , or <a href="/guides/how_to_stream#butt">broadcast with an encoder</a>.
    </Alert>
  );
}

export default function Studio(props: Props) {
  const canCapture = 'mediaDevices' in navigator && 'AudioWorkletNode' in window;
  return <div className="stack on-air">{canCapture ? <Desk {...props} /> : <Unavailable />}</div>;
}
