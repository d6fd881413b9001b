import type { Frame } from '../frames/index.ts';
import type { Platform } from '../platform/index.ts';
import { MB } from '../platform/units.ts';
import type { RecordedBroadcast, Sound } from './part.ts';
import { Tape } from './tape.ts';

/** Over six minutes at 128 kb/s. */
const MAX_BACKLOG_BYTES = 8 * MB;
/** What a frame costs in memory beside its bytes. */
const FRAME_OVERHEAD_BYTES = 128;

/** Neither call ever throws, and `write` never waits: trouble ends the recording, not the show. */
export interface Recorder {
  /** Takes every frame of the broadcast, in order. */
  write(frames: Frame[]): void;
  /** Resolves once all is on disk and queued to become an episode. */
  finish(): Promise<void>;
}

export function startRecording(platform: Platform, broadcast: RecordedBroadcast): Recorder {
  const tape = new Tape(platform, broadcast);
  let backlog: Sound[] = [];
  let backlogBytes = 0;
  let offsetSeconds = 0;
  let headPage: Buffer | undefined;
  let draining: Promise<void> | undefined;
  let finishing: Promise<void> | undefined;

  async function drain() {
    while (backlog.length > 0) {
      const sounds = backlog;
      const hasOverflowed = backlogBytes > MAX_BACKLOG_BYTES;
      backlog = [];
      backlogBytes = 0;
      await tape.record(sounds);
      if (hasOverflowed) await tape.interrupt('disk-slow');
    }
    draining = undefined;
  }

  function take(frame: Frame) {
    if (frame.header === 'first') headPage = frame.bytes;
    if (frame.header) return;
    if (backlogBytes <= MAX_BACKLOG_BYTES) {
      backlog.push({ frame, offsetSeconds, headPage });
      backlogBytes += frame.bytes.length + FRAME_OVERHEAD_BYTES;
    }
    offsetSeconds += frame.durationSeconds;
  }

  return {
    write(frames) {
      if (finishing) return;
      frames.forEach(take);
      if (backlog.length > 0) draining ??= drain();
    },
    finish: () => (finishing ??= Promise.resolve(draining).then(() => tape.finish())),
  };
}
