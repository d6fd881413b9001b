import type { RecordingTrouble } from '../platform/database/tables/recordings.ts';
import type { Platform } from '../platform/index.ts';
import { isDiskFull } from '../platform/outage.ts';
import { MB } from '../platform/units.ts';
import { Part, type RecordedBroadcast, type Sound } from './part.ts';
import type { Ending } from './processing.ts';
import { loadSettings } from './settings.ts';
import { warnTeam } from './warnings.ts';

const REVIEW_EVERY_SECONDS = 10;
/** Ogg pages can have bytes and no duration. */
const REVIEW_EVERY_BYTES = 4 * MB;
const RETRY_AFTER_SECONDS = 60;
/** Starting again at the very edge of the reserve would make a string of tiny parts. */
const ROOM_TO_RESUME_BYTES = 64 * MB;
/** Each is one input to ffmpeg, or one draft without it. */
const MAX_STRETCHES = 32;
const MIN_SECONDS_FOR_MAX_STRETCHES = 5 * 60;

/**
 * Decides which part of the recording each sound goes to, if any. Its clock is the broadcast's
 * audio. Calls must not overlap, and none rejects.
 */
export class Tape {
  readonly #platform: Platform;
  readonly #broadcast: RecordedBroadcast;
  #part: Part | undefined;
  #partCount = 0;
  /** Undefined while nothing is to be recorded. */
  #maxSeconds: number | undefined;
  #reviewAtSeconds = 0;
  #unreviewedBytes = 0;
  #trouble: RecordingTrouble | undefined;
  /** A full disk may refuse the warning about it too. */
  #untold: RecordingTrouble | undefined;

  constructor(platform: Platform, broadcast: RecordedBroadcast) {
    this.#platform = platform;
    this.#broadcast = broadcast;
  }

  async record(sounds: Sound[]) {
    try {
      for (const sound of sounds) await this.#add(sound);
      await this.#part?.flush();
    } catch (err) {
      const trouble = isDiskFull(err) ? 'disk-full' : 'fault';
      if (trouble !== this.#trouble) this.#platform.log.error({ err }, 'A recording stopped');
      await this.#pause(trouble, (sounds.at(-1)?.offsetSeconds ?? 0) + RETRY_AFTER_SECONDS);
    }
  }

  /** Ends the part at a gap, so that the next one's chapters are still in the right places. */
  async interrupt(trouble: RecordingTrouble) {
    if (!this.#part) return;
    await this.#close(trouble).catch(this.#complain);
    await this.#warn(trouble);
  }

  async finish() {
    await this.#close('finished').catch(this.#complain);
    if (this.#untold) await this.#warn(this.#untold);
  }

  async #add(sound: Sound) {
    const { frame, offsetSeconds } = sound;
    const isDue =
      offsetSeconds >= this.#reviewAtSeconds || this.#unreviewedBytes > REVIEW_EVERY_BYTES;
    if (isDue) await this.#review(offsetSeconds);
    if (this.#maxSeconds === undefined) return;
    this.#unreviewedBytes += frame.bytes.length;

    const part = this.#part;
    if (part) {
      const isCrowded = part.stretchCount >= MAX_STRETCHES && !part.continuesIn(frame.format);
      if (isCrowded && part.durationSeconds < MIN_SECONDS_FOR_MAX_STRETCHES) {
        return this.#pause('unsteady-format', Infinity);
      }
      const isFull = part.durationSeconds >= this.#maxSeconds;
      if (isCrowded || isFull || part.isTakenOver) await this.#close('split');
    }
    if (!this.#part) {
      this.#part = await Part.open(
        this.#platform,
        this.#broadcast,
        this.#partCount + 1,
        offsetSeconds,
      );
      this.#partCount++;
    }
    await this.#part.add(sound);
  }

  /** An endless stream has to notice new settings, and a disk that fills or is cleared. */
  async #review(offsetSeconds: number) {
    const { db, scratch } = this.#platform;
    this.#reviewAtSeconds = offsetSeconds + REVIEW_EVERY_SECONDS;
    this.#unreviewedBytes = 0;
    if (this.#untold) await this.#warn(this.#untold);
    try {
      const { mode, max_minutes } = await loadSettings(db, this.#broadcast.programId);
      this.#maxSeconds = mode === 'off' ? undefined : max_minutes * 60;
    } catch (error) {
      // A database that is away for a moment is no reason to cut the show in two.
      if (!this.#part) throw error;
    }
    if (this.#maxSeconds === undefined) return this.#close('turned-off');
    await scratch.requireRoom(this.#trouble === 'disk-full' ? ROOM_TO_RESUME_BYTES : 0);
    this.#trouble = undefined;
  }

  async #pause(trouble: RecordingTrouble, untilSeconds: number) {
    this.#trouble = trouble;
    this.#maxSeconds = undefined;
    this.#reviewAtSeconds = untilSeconds;
    await this.#close(trouble).catch(this.#complain);
    await this.#warn(trouble);
  }

  async #close(ending: Ending) {
    const part = this.#part;
    this.#part = undefined;
    await part?.close(ending);
  }

  async #warn(trouble: RecordingTrouble) {
    this.#untold = undefined;
    await warnTeam(this.#platform.db, this.#broadcast.programId, trouble).catch(
      (error: unknown) => {
        this.#untold = trouble;
        this.#complain(error);
      },
    );
  }

  readonly #complain = (err: unknown) => {
    this.#platform.log.error({ err }, 'A recording could not be wound up');
  };
}
