import { closeSync, open, read } from 'node:fs';
import { promisify } from 'node:util';
import { KB } from '../units.ts';
import type { ByteRange } from './index.ts';

const PIECE_BYTES = 256 * KB;
const MAX_SPARE_BUFFERS = 32;

// A FileHandle costs more to make and collect than a piece costs to read.
const [openFile, readFile] = [promisify(open), promisify(read)];

/** Reads files through a few reused buffers, since fresh memory costs more than the read itself. */
export function createPieceReader() {
  const spare: Buffer[] = [];

  return async function* pieces(path: string, { start, end }: ByteRange) {
    const file = await openFile(path, 'r');
    const buffer = spare.pop() ?? Buffer.allocUnsafeSlow(PIECE_BYTES);
    try {
      for (let at = start; at <= end;) {
        const { bytesRead } = await readFile(
          file,
          buffer,
          0,
          Math.min(PIECE_BYTES, end + 1 - at),
          at,
        );
        if (bytesRead === 0) throw new Error(`${path} ends after ${at} bytes, which is too soon.`);
        at += bytesRead;
        yield buffer.subarray(0, bytesRead);
      }
    } finally {
      if (spare.length < MAX_SPARE_BUFFERS) spare.push(buffer);
      // With nothing to write this never waits, and a trip to the thread pool costs ten times more.
      closeSync(file);
    }
    return undefined;
  };
}
