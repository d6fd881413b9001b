import type { ByteRange, InputFile } from '../input-file.ts';
import { damaged } from '../unusable-audio-error.ts';

/** One box of an MP4 file (ISO 14496-12, section 4.2), read in place. */
export class Box implements ByteRange {
  readonly file: InputFile;
  readonly type: string;
  readonly start: number;
  readonly bodyStart: number;
  readonly end: number;

  constructor(file: InputFile, start: number, parentEnd: number) {
    const size = file.uint32(start);
    const isLarge = size === 1;
    const largeSize = isLarge ? file.uint32(start + 8) * 2 ** 32 + file.uint32(start + 12) : 0;
    this.file = file;
    this.type = file.text(start + 4, 4);
    this.start = start;
    this.bodyStart = start + (isLarge ? 16 : 8);
    this.end = size === 0 ? parentEnd : start + (isLarge ? largeSize : size);
  }

  /** Offsets count from the start of the body. */
  uint32(offset: number): number {
    if (this.bodyStart + offset + 4 > this.end) throw damaged();
    return this.file.uint32(this.bodyStart + offset);
  }

  uint64(offset: number): number {
    return this.uint32(offset) * 2 ** 32 + this.uint32(offset + 4);
  }

  text(offset: number): string {
    return this.file.text(this.bodyStart + offset, 4);
  }

  get version(): number {
    return this.uint32(0) >>> 24;
  }

  get flags(): number {
    return this.uint32(0) & 0xffffff;
  }

  /** `offset` skips the fields that some boxes have before their children. */
  *children(offset = 0): Generator<Box> {
    for (const box of boxesIn(this.file, { start: this.bodyStart + offset, end: this.end })) {
      if (box.end <= this.end) yield box;
    }
  }

  *all(type: string): Generator<Box> {
    for (const box of this.children()) if (box.type === type) yield box;
  }

  find(type: string, ...deeper: string[]): Box | undefined {
    const [box] = this.all(type);
    const [next, ...rest] = deeper;
    return next === undefined ? box : box?.find(next, ...rest);
  }

  require(type: string, ...deeper: string[]): Box {
    const box = this.find(type, ...deeper);
    if (!box) throw damaged();
    return box;
  }
}

/** Stops at the first thing that cannot be a box. The last box may overrun the range. */
function* boxesIn(file: InputFile, range: ByteRange): Generator<Box> {
  let position = range.start;
  while (position + 8 <= range.end) {
    const box = new Box(file, position, range.end);
    if (box.end < box.bodyStart) return;
    yield box;
    position = box.end;
  }
}

export function topLevelBoxes(file: InputFile): Generator<Box> {
  return boxesIn(file, { start: 0, end: file.sizeBytes });
}
