// One connection's worth of a download. It holds a single piece in memory.
import { fetchPublic, Mismatch, noRoomFor, Refusal, storageFaultOf } from './faults.ts';
import { markWhole, PIECE_BYTES, readPiece, writePiece } from './pieces.ts';
import type { PartFile } from './records.ts';

/** Fetched again and compared, since some hosts keep their validator when they swap an advert. */
const OVERLAP_BYTES = 4096;

export interface Transfer {
  id: string;
  source: string;
  /** What earlier connections have left. */
  part?: PartFile;
  signal: AbortSignal;
  onProgress(part: PartFile, receivedBytes: number): void;
}

function versionOf({ status, headers }: Response) {
  const [, start, total] =
    /^bytes (\d+)-\d+\/(\d+)$/.exec(headers.get('content-range') ?? '') ?? [];
  const etag = headers.get('etag');
  return {
    start: status === 206 ? Number(start) : 0,
    totalBytes: Number(status === 206 ? total : headers.get('content-length')) || null,
    // RFC 9110, 13.1.5: If-Range takes no weak tag.
    validator: etag?.startsWith('"') ? etag : headers.get('last-modified'),
  };
}

async function readOverlap({ id, source, part }: Transfer) {
  if (!part?.pieces) return new Uint8Array();
  const last = await readPiece(id, part.pieces - 1);
  if (!last || part.source !== source || !part.validator) throw new Mismatch();
  return new Uint8Array(await last.slice(-OVERLAP_BYTES).arrayBuffer());
}

async function requireRoom({ totalBytes, pieces }: PartFile) {
  const { quota = Infinity, usage = 0 } = await Promise.resolve()
    .then(() => navigator.storage.estimate())
    .catch((): StorageEstimate => ({}));
  if ((totalBytes ?? 0) - pieces * PIECE_BYTES > quota - usage) throw noRoomFor(totalBytes);
}

/** Asks for what is missing, and makes sure that it is the rest of the same file. */
async function connect(transfer: Transfer, overlapBytes: number) {
  const { source, signal, part: held } = transfer;
  const from = (held?.pieces ?? 0) * PIECE_BYTES - overlapBytes;
  const rest = from ? { range: `bytes=${from}-`, 'if-range': held?.validator ?? '' } : undefined;
  // A page may not read from the media store's host.
  const headers = { prefer: 'no-redirect', ...rest };
  const response = await fetchPublic(source, { headers, signal }).catch((error: unknown) => {
    throw error instanceof Refusal && error.status === 416 ? new Mismatch() : error;
  });
  const type = response.headers.get('content-type') ?? '';
  // A hotel's Wi-Fi may answer with its own page.
  if (!response.body || !type.startsWith('audio/')) throw new Error('This is no audio.');

  const { start, totalBytes, validator } = versionOf(response);
  const isSameFile = validator === held?.validator && totalBytes === held.totalBytes;
  if (start !== from || (from > 0 && !isSameFile)) throw new Mismatch();
  const part = { source, validator, totalBytes, pieces: held?.pieces ?? 0 };
  await requireRoom(part);
  return { reader: response.body.getReader(), part, type };
}

/** Resolves with the file's size once it is whole. The caller aborts `signal` afterwards. */
export async function fetchRest(transfer: Transfer): Promise<number> {
  let overlap = await readOverlap(transfer);
  const { reader, part, type } = await connect(transfer, overlap.length);
  const piece = new Uint8Array(PIECE_BYTES);
  let filled = 0;
  const receivedBytes = () => part.pieces * PIECE_BYTES + filled;
  const stored = (writing: Promise<void>) =>
    writing.catch((error: unknown) => {
      throw storageFaultOf(error, part.totalBytes);
    });

  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const known = read.value.subarray(0, overlap.length);
    if (known.some((byte, index) => byte !== overlap[index])) throw new Mismatch();
    overlap = overlap.subarray(known.length);

    for (let rest = read.value.subarray(known.length); rest.length > 0;) {
      const taken = rest.subarray(0, PIECE_BYTES - filled);
      piece.set(taken, filled);
      filled += taken.length;
      rest = rest.subarray(taken.length);
      if (filled < PIECE_BYTES) break;
      await stored(writePiece(transfer.id, part.pieces, piece));
      part.pieces += 1;
      filled = 0;
    }
    transfer.onProgress({ ...part }, receivedBytes());
  }

  const sizeBytes = receivedBytes();
  if (overlap.length > 0 || sizeBytes > (part.totalBytes ?? Infinity)) throw new Mismatch();
  if (sizeBytes < (part.totalBytes ?? 1)) throw new Error('The answer ended early.');
  if (filled > 0) await stored(writePiece(transfer.id, part.pieces, piece.subarray(0, filled)));
  await stored(markWhole(transfer.id, { sizeBytes, type }));
  return sizeBytes;
}
