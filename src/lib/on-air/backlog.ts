import type { Mp3Frame } from './encoder.ts';

/** Frames that the server has not confirmed. Positions count bytes from the start of the show. */
export class Backlog {
  readonly #limitBytes: number;
  #frames: Mp3Frame[] = [];
  start = 0;
  end = 0;

  constructor(limitBytes: number) {
    this.#limitBytes = limitBytes;
  }

  get sizeBytes() {
    return this.end - this.start;
  }

  /** Past the limit, the oldest frames go. */
  add(frame: Mp3Frame) {
    this.#frames.push(frame);
    this.end += frame.length;
    this.dropBefore(this.end - this.#limitBytes);
  }

  dropBefore(position: number) {
    while (this.start < Math.min(position, this.end)) {
      this.start += this.#frames.shift()?.length ?? 0;
    }
  }

  /** The oldest whole frames that fit. They stay until they are dropped. */
  oldest(maxBytes: number) {
    let bytes = 0;
    const frames = this.#frames.filter((frame) => (bytes += frame.length) <= maxBytes);
    return new Blob(frames, { type: 'audio/mpeg' });
  }
}
