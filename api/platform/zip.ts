import { addAbortSignal, PassThrough, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import type { Storage } from './storage/index.ts';
import { ifMissing } from './storage/missing.ts';

export interface ZipEntry {
  path: string;
  content: Readable;
  /** Only text is worth the time. */
  compress: boolean;
}

export const jsonText = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

export const textEntry = (
  path: string,
  text: string | Buffer | AsyncIterable<string>,
): ZipEntry => ({ path, content: Readable.from(text, { objectMode: false }), compress: true });

/** Undefined when the file is no longer in storage. */
export async function storedEntry(storage: Storage, path: string, key: string) {
  const content = await storage.read(key).catch(ifMissing(undefined));
  return content ? { path, content, compress: false } : undefined;
}

type Supply = (error: null, content: Readable) => void;

/** yazl keeps its callback until the end, so that must not hold on to the content. */
const turnOf = (zip: ZipFile, path: string, compress: boolean) =>
  new Promise<Supply>((resolve) => zip.addReadStreamLazy(path, { compress }, resolve));

async function fill(zip: ZipFile, entries: AsyncIterable<ZipEntry>, signal: AbortSignal) {
  for await (const { path, content, compress } of entries) {
    await Promise.all([
      finished(addAbortSignal(signal, content)),
      turnOf(zip, path, compress).then((supply) => supply(null, content)),
    ]);
  }
  zip.end();
}

/** Takes the next entry only once the reader has taken the last, and stops when it is destroyed. */
export function zipStream(entries: AsyncIterable<ZipEntry>): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  const closed = new AbortController();
  const fail = (error: Error) => output.destroy(error);
  output.once('close', () => closed.abort());
  zip.on('error', fail);
  fill(zip, entries, closed.signal).catch(fail);
  return output;
}
