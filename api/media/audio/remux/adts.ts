import { rename } from 'node:fs/promises';
import {
  EncodedAudioPacketSource,
  EncodedPacket,
  FilePathTarget,
  Mp4OutputFormat,
  Output,
} from 'mediabunny';
import { InputFile } from '../input-file.ts';
import { prepareM4a } from '../m4a/prepare.ts';
import { damaged } from '../unusable-audio-error.ts';

const SAMPLE_RATES = [
  96_000, 88_200, 64_000, 48_000, 44_100, 32_000, 24_000, 22_050, 16_000, 12_000, 11_025, 8000,
  7350,
];
const SAMPLES_PER_FRAME = 1024;
const HEADER_BYTES = 7;
const WRITE_BYTES = 1024 * 1024;

/** ISO 14496-3, section 1.A.2.2. */
export function* wholeAdtsFrames(file: InputFile) {
  for (let position = 0; file.uint32(position) >>> 20 === 0xfff;) {
    const sizeBytes = (file.uint32(position + 3) >>> 13) & 0x1fff;
    if (sizeBytes <= HEADER_BYTES || position + sizeBytes > file.sizeBytes) return;
    yield file.bytes(position, sizeBytes);
    position += sizeBytes;
  }
}

async function writeM4a(file: InputFile, path: string) {
  const header = file.uint32(0);
  const sampleRate = SAMPLE_RATES[(header >>> 10) & 15];
  if (!sampleRate) throw damaged();
  // With no description beside it, Mediabunny reads the rest from the ADTS headers and strips them.
  const decoderConfig = {
    codec: 'mp4a.40.2',
    sampleRate,
    numberOfChannels: (header >>> 6) & 7 || 2,
  };
  const source = new EncodedAudioPacketSource('aac');
  const output = new Output({
    // Its own fast start would hold all the audio in memory, or pad the index.
    format: new Mp4OutputFormat({ fastStart: false }),
    target: new FilePathTarget(path, { chunkSize: WRITE_BYTES }),
  });
  output.addAudioTrack(source);
  await output.start();

  const frameSeconds = SAMPLES_PER_FRAME / sampleRate;
  let count = 0;
  for (const frame of wholeAdtsFrames(file)) {
    const packet = new EncodedPacket(frame, 'key', count * frameSeconds, frameSeconds);
    await source.add(packet, count++ === 0 ? { decoderConfig } : undefined);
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
