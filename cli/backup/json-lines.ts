import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { KB } from '../../api/platform/units.ts';
import { writePrivately } from './checksum.ts';

// A fault reaches whoever reads the pipeline's last stream.
const ignore = () => undefined;

async function* toText(values: AsyncIterable<unknown>) {
  let text = '';
  for await (const value of values) {
    text += `${JSON.stringify(value)}\n`;
    if (text.length < 64 * KB) continue;
    yield text;
    text = '';
  }
  yield text;
}

/** One JSON value to a line, gzipped. */
export function writeJsonLines(path: string, values: AsyncIterable<unknown>, signal?: AbortSignal) {
  const packed = pipeline(Readable.from(toText(values)), createGzip(), ignore);
  return writePrivately(path, packed, { signal });
}

export async function* readJsonLines(path: string): AsyncGenerator {
  const text = pipeline(createReadStream(path), createGunzip(), ignore).setEncoding('utf8');
  let rest = '';
  // Not readline, which also ends a line at U+2028. JSON leaves that as it is.
  for await (const chunk of text as AsyncIterable<string>) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
  if (rest) yield JSON.parse(rest);
}
