import { rename } from 'node:fs/promises';
import {
  EncodedAudioPacketSource,
  EncodedPacket,
  FilePathTarget,
  Mp4OutputFormat,
  Output,
} from 'mediabunny';
import { readAdtsHeader } from '../../../frames/index.ts';
import { InputFile } from '../input-file.ts';
import { prepareM4a } from '../m4a/prepare.ts';

const HEADER_BYTES = 7;
const WRITE_BYTES = 1024 * 1024;

export function* wholeAdtsFrames(file: InputFile) {
  for (let position = 0; position + HEADER_BYTES <= file.sizeBytes;) {
    const header = readAdtsHeader(file.bytes(position, HEADER_BYTES), 0);
    if (!header || position + header.sizeBytes > file.sizeBytes) return;
    yield { ...header, bytes: file.bytes(position, header.sizeBytes) };
    position += header.sizeBytes;
  }
}

async function writeM4a(file: InputFile, path: string) {
  const source = new EncodedAudioPacketSource('aac');
  const output = new Output({
    // Its own fast start would hold all the audio in memory, or pad the index.
    format: new Mp4OutputFormat({ fastStart: false }),
    target: new FilePathTarget(path, { chunkSize: WRITE_BYTES }),
  });
  output.addAudioTrack(source);
  await output.start();

  let seconds = 0;
  for (const { bytes, durationSeconds, sampleRate, channels } of wholeAdtsFrames(file)) {
    // With no description beside it, Mediabunny reads the rest from the ADTS headers and strips them.
    const decoderConfig = { codec: 'mp4a.40.2', sampleRate, numberOfChannels: channels || 2 };
    const packet = new EncodedPacket(bytes, 'key', seconds, durationSeconds);
    await source.add(packet, seconds === 0 ? { decoderConfig } : undefined);
    seconds += durationSeconds;
  }
  await output.finalize();
}

/** Writes an M4A whose index comes first, and gives its length in seconds. */
export async function remuxAdts(file: InputFile, outputPath: string) {
  await writeM4a(file, outputPath);
  const indexFirstPath = `${outputPath}.moved`;
  const indexLast = new InputFile(outputPath);
  let durationSeconds: number;
  try {
    ({ durationSeconds } = prepareM4a(indexLast, indexFirstPath));
  } finally {
    indexLast.close();
  }
  await rename(indexFirstPath, outputPath);
  return durationSeconds;
}
