// Repacking ends at the first byte that is no frame, such as the tag of a stitched-on outro, so
// the frames are picked out first.
import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createSplitter, sameFormat, UnknownFormatError } from '../../frames/index.ts';
import type { StreamFormat } from '../../frames/index.ts';
import { remuxStream, UnusableAudioError, type AudioFile } from '../../media/index.ts';
import type { Scratch } from '../../platform/scratch.ts';

/** An empty ID3v1 tag. The splitter gives the last frame only once something follows it. */
const END_MARK = Buffer.from('TAG'.padEnd(128, '\0'));

const unusable = (flaw: string) =>
  new UnusableAudioError('cut-off', `This file is raw AAC, and ${flaw}.`);

async function* framesOnly(chunks: AsyncIterable<Buffer>) {
  const splitter = createSplitter();
  let first: StreamFormat | undefined;
  function framesIn(chunk: Buffer) {
    const frames = splitter.push(chunk);
    if (frames.some(({ format }) => !sameFormat((first ??= format), format))) {
      throw unusable('changes its sample rate or channels midway');
    }
    return Buffer.concat(frames.map(({ bytes }) => bytes));
  }
  for await (const chunk of chunks) yield framesIn(chunk);
  yield framesIn(END_MARK);
}

export async function repackAac(
  scratch: Scratch,
  path: string,
  outputPath: string,
): Promise<AudioFile> {
  await using frames = scratch.file();
  try {
    await pipeline(createReadStream(path), framesOnly, createWriteStream(frames.path));
  } catch (error) {
    throw error instanceof UnknownFormatError ? unusable('damaged') : error;
  }
  return { ...(await remuxStream(frames.path, outputPath)), path: outputPath };
}
