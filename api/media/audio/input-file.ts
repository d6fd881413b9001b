import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';

const WINDOW_BYTES = 64 * 1024;
const COPY_BYTES = 1024 * 1024;

export interface ByteRange {
  start: number;
  /** The first byte after the range. */
  end: number;
}

/**
 * Random access to a file of any size through one small window. Reads block, so this belongs in a
 * worker thread.
 */
export class InputFile {
  readonly path: string;
  readonly sizeBytes: number;
  readonly #descriptor: number;
  readonly #window = Buffer.alloc(WINDOW_BYTES);
  #windowStart = 0;
  #windowEnd = 0;

  constructor(path: string) {
    this.path = path;
    this.#descriptor = openSync(path, 'r');
    this.sizeBytes = fstatSync(this.#descriptor).size;
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  /** A copy of the bytes; shorter than asked for at the end of the file. */
  bytes(position: number, length: number): Buffer {
    const buffer = Buffer.alloc(Math.max(0, Math.min(length, this.sizeBytes - position)));
    return this.readInto(buffer, position);
  }

  /** Returns the part of `buffer` that was filled. */
  readInto(buffer: Buffer, position: number): Buffer {
    if (position >= this.sizeBytes) return buffer.subarray(0, 0);
    return buffer.subarray(0, readSync(this.#descriptor, buffer, 0, buffer.length, position));
  }

  /** A short Latin-1 string; empty if the file ends first. */
  text(position: number, length: number): string {
    const offset = this.#reach(position, length);
    return offset < 0 ? '' : this.#window.toString('latin1', offset, offset + length);
  }

  /** Big-endian; zero if the file ends first. */
  uint32(position: number): number {
    const offset = this.#reach(position, 4);
    return offset < 0 ? 0 : this.#window.readUInt32BE(offset);
  }

  /** The position of the next such byte before `end`, or -1. */
  indexOf(byte: number, start: number, end: number): number {
    for (let position = start; position < end; position = this.#windowEnd) {
      const offset = this.#reach(position, 1);
      if (offset < 0) break;
      const index = this.#window.indexOf(byte, offset);
      if (index < 0) continue;
      const found = this.#windowStart + index;
      if (found < this.#windowEnd) return found < end ? found : -1;
    }
    return -1;
  }

  /** Writes these ranges, in this order, to a new file, after the prefix. */
  copyTo(path: string, ranges: ByteRange[], prefix?: Buffer): void {
    const buffer = Buffer.alloc(COPY_BYTES);
    const output = openSync(path, 'w');
    try {
      if (prefix) writeFileSync(output, prefix);
      for (const { start, end } of ranges) {
        for (let position = start; position < end; position += COPY_BYTES) {
          writeFileSync(output, this.readInto(buffer.subarray(0, end - position), position));
        }
      }
    } finally {
      closeSync(output);
    }
  }

  /** Moves the window over the bytes and returns their offset in it, or -1 past the end. */
  #reach(position: number, length: number): number {
    if (position < 0 || position + length > this.sizeBytes) return -1;
    if (position < this.#windowStart || position + length > this.#windowEnd) {
      this.#windowStart = position;
      this.#windowEnd = position + this.readInto(this.#window, position).length;
    }
    return position + length > this.#windowEnd ? -1 : position - this.#windowStart;
  }
}
