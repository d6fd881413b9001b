import { createSplitter, type Frame } from '../frames/index.ts';
import { KB, SECOND_MS } from '../platform/units.ts';
import type { Host } from './admission.ts';
import type { Opening } from './show.ts';

/** How far audio may run ahead of the clock, as it does when an encoder empties its buffer. */
const MAX_LEAD_MS = 30 * SECOND_MS;

/** Above any bitrate of these codecs, so that bytes with no sound in them are paced too. */
const MAX_BYTES_PER_SECOND = 80 * KB;

export interface SourceOffer {
  host: Host;
  kind: Opening['source'];
  title?: string;
  /** Ends the connection from our side. */
  hangUp: () => void;
}

/** One connection that brings a program's audio, from an encoder or the browser studio. */
export class Source {
  readonly host: Host;
  readonly kind: Opening['source'];
  readonly title: string;
  readonly hangUp: () => void;
  /** A title that came before any audio. */
  firstTitle = '';

  #splitter = createSplitter();
  #heardAt = Date.now();
  /** When the audio so far would have finished playing. */
  #playedOutAt = 0;

  constructor({ host, kind, title, hangUp }: SourceOffer, programTitle: string) {
    this.host = host;
    this.kind = kind;
    this.title = title || programTitle;
    this.hangUp = hangUp;
  }

  get silentMs() {
    return Date.now() - this.#heardAt;
  }

  /** How long to stop reading, so that a file sent at full speed still plays in real time. */
  get leadMs() {
    return Math.max(0, this.#playedOutAt - Date.now() - MAX_LEAD_MS);
  }

  split(bytes: Buffer): Frame[] {
    const frames = this.#splitter.push(bytes);

    const seconds = frames.reduce((sum, frame) => sum + frame.durationSeconds, 0);
    this.#playedOutAt =
      Math.max(this.#playedOutAt, Date.now()) +
      Math.max(seconds, bytes.length / MAX_BYTES_PER_SECOND) * SECOND_MS;
    if (seconds > 0) this.#heardAt = Date.now() + this.leadMs;
    return frames;
  }
}
