import { parse as parseRanges } from 'range-parser';
import { PIECE_BYTES, readPiece, readWholeFile } from '../lib/downloads/pieces.ts';

/** A browser may stop the worker in the middle of a long answer. It asks for the rest by itself. */
const MAX_RANGE_BYTES = 8 * PIECE_BYTES;
const UNSATISFIABLE = 2;

async function requirePiece(id: string, index: number) {
  const piece = await readPiece(id, index);
  if (!piece) throw new Error('This download was removed while it played.');
  return piece;
}

async function readRange(id: string, start: number, end: number) {
  const first = Math.floor(start / PIECE_BYTES);
  const length = Math.floor(end / PIECE_BYTES) - first + 1;
  const pieces = await Promise.all(Array.from({ length }, (_, n) => requirePiece(id, first + n)));
  return new Blob(pieces).slice(start - first * PIECE_BYTES, end + 1 - first * PIECE_BYTES);
}

function readAll(id: string, sizeBytes: number) {
  let index = 0;
  return new ReadableStream<Uint8Array>({
    async pull(controller) {
      controller.enqueue(new Uint8Array(await (await requirePiece(id, index)).arrayBuffer()));
      index += 1;
      if (index * PIECE_BYTES >= sizeBytes) controller.close();
    },
  });
}

/** Safari plays nothing from a worker unless its ranges are answered as a server would. */
export async function downloadedAudio(id: string, request: Request) {
  const file = await readWholeFile(id);
  // The browser follows this by itself, which leaves the audio to the network.
  if (!file) return Response.redirect(request.url.replace(/\?.*/, ''));

  const { sizeBytes, type } = file;
  const headers = new Headers({ 'content-type': type, 'accept-ranges': 'bytes' });
  const { code, ranges } = parseRanges(sizeBytes, request.headers.get('range') ?? '');
  const [range] = ranges;
  if (!range && code === UNSATISFIABLE) {
    headers.set('content-range', `bytes */${sizeBytes}`);
    return new Response(null, { status: 416, headers });
  }
  if (!range || request.method === 'HEAD') {
    headers.set('content-length', String(sizeBytes));
    return new Response(request.method === 'HEAD' ? null : readAll(id, sizeBytes), { headers });
  }
  const end = Math.min(range.end, range.start + MAX_RANGE_BYTES - 1);
  headers.set('content-length', String(end - range.start + 1));
  headers.set('content-range', `bytes ${range.start}-${end}/${sizeBytes}`);
  return new Response(await readRange(id, range.start, end), { status: 206, headers });
}
