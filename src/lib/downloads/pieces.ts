// How a download lies on the device. Pages write it and the worker reads it.
// Each episode has a cache of its own, in which the audio is cut into pieces of one size.

export const PIECE_BYTES = 512 * 1024;

/** Names both an episode's cache and its record in local storage. */
export const PREFIX = 'download:';

/** Written last, so that only whole audio is ever played. */
interface WholeFile {
  sizeBytes: number;
  type: string;
}

const WHOLE_FILE = '/downloads/file';
const pieceAddress = (index: number) => `/downloads/pieces/${index}`;

export const findKept = (id: string, address: string) =>
  caches.match(address, { cacheName: PREFIX + id, ignoreVary: true });

export async function keep(id: string, address: string, response: Response) {
  await (await caches.open(PREFIX + id)).put(address, response);
}

export const readPiece = async (id: string, index: number) =>
  (await findKept(id, pieceAddress(index)))?.blob();

export const writePiece = (id: string, index: number, bytes: Uint8Array<ArrayBuffer>) =>
  keep(id, pieceAddress(index), new Response(bytes));

export const readWholeFile = async (id: string) =>
  (await (await findKept(id, WHOLE_FILE))?.json()) as WholeFile | undefined;

export const markWhole = (id: string, file: WholeFile) =>
  keep(id, WHOLE_FILE, new Response(JSON.stringify(file)));

export const keptIds = async () =>
  (await caches.keys())
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => name.slice(PREFIX.length));

export async function findKeptCover({ url }: Request) {
  const copies = await Promise.all((await keptIds()).map((id) => findKept(id, url)));
  return copies.find(Boolean);
}

export async function discard(id: string) {
  if (!(await caches.has(PREFIX + id))) return;
  // A deleted cache keeps its room for as long as any script remembers it, so it is emptied first.
  const cache = await caches.open(PREFIX + id);
  await cache.delete(WHOLE_FILE);
  await Promise.all((await cache.keys()).map((request) => cache.delete(request)));
  await caches.delete(PREFIX + id);
}
