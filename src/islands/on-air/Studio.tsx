import { useStore } from '@nanostores/react';
import { useEffect, useState } from 'react';
import { transport } from '../../lib/api/browser-transport.ts';
import { createClient } from '../../lib/api/client.ts';
import { studioCalls } from '../../lib/on-air/calls.ts';
import { createInput } from '../../lib/on-air/input.ts';
import { createShow, isUnderWay } from '../../lib/on-air/show.ts';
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

  return (
    <StudioProvider>
      <StatusBoard show={show} input={input} />
      <InputPanel input={input} />
      <ShowPanel
        show={show}
        hasInput={status === 'on'}
        programId={programId}
        programTitle={programTitle}
      />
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
