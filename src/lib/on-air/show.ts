import { map } from 'nanostores';
import { ApiError, messageOf } from '../api/error.ts';
import { formatDuration } from '../format.ts';
import { pause } from '../player/engine.ts';
import type { StudioCalls } from './calls.ts';
import { startEncoder } from './encoder.ts';
import type { Input } from './input.ts';
import { BLOCK_FRAMES } from './sound.ts';
import { openUplink } from './uplink.ts';
import { stayAwake } from './wake-lock.ts';

export type Phase = 'off' | 'starting' | 'live' | 'reconnecting' | 'ending' | 'ended';

interface ShowState {
  phase: Phase;
  elapsedSeconds: number;
  listeners: number;
  problem?: string;
}

const OFF_AIR: ShowState = { phase: 'off', elapsedSeconds: 0, listeners: 0 };
const ENCODER_FAILED = 'The MP3 encoder could not run. Reload the page, then try again.';

export const isUnderWay = (phase: Phase) => phase !== 'off' && phase !== 'ended';
export const isSending = (phase: Phase) => isUnderWay(phase) && phase !== 'starting';

/** Joins the input to the encoder and the encoder to the server, for one show after another. */
export function createShow(calls: StudioCalls, input: Input) {
  const $state = map(OFF_AIR);
  const update = (changes: Partial<ShowState>) => $state.set({ ...$state.get(), ...changes });
  let uplink: Awaited<ReturnType<typeof openUplink>> | undefined;
  let encoder: Awaited<ReturnType<typeof startEncoder>> | undefined;
  /** Set while sound flows. */
  let stopSound: (() => void) | undefined;

  function startSound() {
    let blocks = 0;
    const allowSleep = stayAwake();
    const stopListening = input.listen((block) => {
      encoder?.encode(block);
      $state.setKey('elapsedSeconds', Math.floor((++blocks * BLOCK_FRAMES) / block.sampleRate));
    });
    stopSound = () => {
      stopSound = undefined;
      stopListening();
      allowSleep();
    };
  }

  async function start(title: string) {
    $state.set({ ...OFF_AIR, phase: 'starting' });
    // Or the microphone would pick it up.
    pause();
    try {
      encoder = await startEncoder(
        (frame) => uplink?.add(frame),
        () => void end(ENCODER_FAILED),
      );
      uplink = await openUplink(calls, title, {
        onDelivered: (listeners) => stopSound && update({ phase: 'live', listeners }),
        onInterrupted: () => stopSound && update({ phase: 'reconnecting' }),
        onRefused: (reason) => void end(reason),
      });
      startSound();
    } catch (error) {
      encoder?.close();
      const problem = error instanceof ApiError ? messageOf(error) : ENCODER_FAILED;
      update({ phase: 'off', problem });
    }
  }

  async function end(problem?: string) {
    if (!stopSound) return;
    stopSound();
    update({ phase: 'ending' });
    // Should this fail, all that is lost is the last fraction of a second.
    if (!problem) await encoder?.finish().catch(() => undefined);
    encoder?.close();
    const lostSeconds = (await uplink?.end()) ?? 0;
    if (lostSeconds > 0) {
      problem ??= `The last ${formatDuration(lostSeconds)} did not reach the server.`;
    }
    update({ phase: 'ended', problem });
  }

  return { $state, start, end, announce: async (playing: string) => uplink?.announce(playing) };
}

export type Show = ReturnType<typeof createShow>;
