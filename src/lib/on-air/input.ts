import { map } from 'nanostores';
import { startCapture, type Capture } from './capture.ts';
import {
  channelsOf,
  closeDevice,
  explainInputFailure,
  listDevices,
  openDevice,
  UNPLUGGED,
  type InputChoice,
} from './devices.ts';
import type { Block } from './sound.ts';

interface InputState extends InputChoice {
  status: 'off' | 'opening' | 'on';
  devices: MediaDeviceInfo[];
  problem?: string;
}

/** The host's input. It can be changed, lost and found again without a break in its blocks. */
export function createInput() {
  const $state = map<InputState>({ status: 'off', deviceId: '', kind: 'microphone', devices: [] });
  const update = (changes: Partial<InputState>) => $state.set({ ...$state.get(), ...changes });
  const listeners = new Set<(block: Block) => void>();
  let capture: Capture | undefined;
  let stream: MediaStream | undefined;
  let turns = Promise.resolve();

  /** A device takes a while to open, and the host may choose again or leave meanwhile. */
  const inTurn = (step: () => Promise<void> | void) => void (turns = turns.then(step));

  const refreshDevices = () => void listDevices().then((devices) => update({ devices }));

  async function open() {
    update({ status: 'opening', problem: undefined });
    // A device that is still open would keep its old voice processing.
    closeDevice(stream);
    try {
      const choice = $state.get();
      stream = await openDevice(choice);
      const [track] = stream.getAudioTracks();
      track?.addEventListener('ended', () => update({ status: 'off', problem: UNPLUGGED }));
      capture ??= await startCapture(stream, (block) => {
        for (const listener of listeners) listener(block);
      });
      capture.plugIn(stream, channelsOf(choice));
      update({ status: 'on' });
      navigator.mediaDevices.addEventListener('devicechange', refreshDevices);
    } catch (error) {
      closeDevice(stream);
      update({ status: 'off', problem: explainInputFailure(error) });
    }
    refreshDevices();
  }

  function close() {
    navigator.mediaDevices.removeEventListener('devicechange', refreshDevices);
    closeDevice(stream);
    capture?.close();
    capture = undefined;
    update({ status: 'off' });
  }

  return {
    $state,
    open: () => inTurn(open),
    close: () => inTurn(close),
    choose(choice: Partial<InputChoice>) {
      update(choice);
      if (stream) inTurn(open);
    },
    /** Gives the function that stops listening. */
    listen(listener: (block: Block) => void) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export type Input = ReturnType<typeof createInput>;
