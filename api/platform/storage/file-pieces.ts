import { read } from 'node:fs';
import { promisify } from 'node:util';
import { KB } from '../units.ts';
import type { ByteRange } from './index.ts';
import { shareOpenFiles } from './open-files.ts';

const PIECE_BYTES = 256 * KB;
const MAX_SPARE_BUFFERS = 32;

const readFile = promisify(read);

/** Reads files through a few reused buffers, since fresh memory costs more than the read itself. */
export function createPieceReader() {
  const spare: Buffer[] = [];
  const open = shareOpenFiles();

  return async function* pieces(path: string, { start, end }: ByteRange) {
    using file = await open(path);
    const buffer = spare.pop() ?? Buffer.allocUnsafeSlow(PIECE_BYTES);
    try {
      for (let at = start; at <= end;) {
        const { bytesRead } = await readFile(
          file.descriptor,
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
    }
    return undefined;
  };
}
