import { registerMp3Encoder } from '@mediabunny/mp3-encoder';
import {
  AudioSample,
  AudioSampleSource,
  FilePathTarget,
  Mp3OutputFormat,
  Output,
  Quality,
} from 'mediabunny';
import { InputFile } from '../input-file.ts';
import { downmixGains, mixChannel } from './downmix.ts';
import { readWavLayout, type WavLayout } from './layout.ts';
import { Resampler } from './resampler.ts';

const MONO_BITS_PER_SECOND = 96_000;
const STEREO_BITS_PER_SECOND = 128_000;
const BLOCK_FRAMES = 16_384;
const WRITE_BYTES = 1024 * 1024;

export async function encodeWav(wavPath: string, outputPath: string) {
  const file = new InputFile(wavPath);
  try {
    const wav = readWavLayout(file);
    const bitrate = wav.format.channels === 1 ? MONO_BITS_PER_SECOND : STEREO_BITS_PER_SECOND;
    registerMp3Encoder();
    const source = new AudioSampleSource({
      codec: 'mp3',
      quality: new Quality({ bitrate, bitrateMode: 'constant' }),
    });
    const output = new Output({
      format: new Mp3OutputFormat(),
      target: new FilePathTarget(outputPath, { chunkSize: WRITE_BYTES }),
    });
    output.addAudioTrack(source);
    await output.start();
    for (const block of blocksOf(file, wav)) {
      await source.add(block);
      block.close();
    }
    await output.finalize();
    return { durationSeconds: wav.durationSeconds };
  } finally {
    file.close();
  }
}

function* blocksOf(file: InputFile, wav: WavLayout): Generator<AudioSample> {
  const { format, samples } = wav;
  // MP3's rates below 32 kHz do not reach the usual bitrates, and not every player knows them.
  const sampleRate = format.sampleRate % 48_000 === 0 ? 48_000 : 44_100;
  const resampler = new Resampler(format.sampleRate, sampleRate);
  const inputFrames = (samples.end - samples.start) / format.frameBytes;
  const outputFrames = resampler.outputLength(inputFrames);

  const readers = downmixGains(format).map((gains) => (start: number, end: number) => {
    const [from, to] = [Math.max(start, 0), Math.min(end, inputFrames)];
    const position = samples.start + from * format.frameBytes;
    const frames = file.bytes(position, (to - from) * format.frameBytes);
    const channel = new Float32Array(end - start);
    channel.set(mixChannel(frames, format, gains), from - start);
    return channel;
  });

  for (let start = 0; start < outputFrames; start += BLOCK_FRAMES) {
    const length = Math.min(BLOCK_FRAMES, outputFrames - start);
    const data = new Int16Array(length * readers.length);
    for (const [channel, reader] of readers.entries()) {
      writeInt16(resampler.read(start, start + length, reader), data.subarray(channel * length));
    }
    yield new AudioSample({
      data,
      format: 's16-planar',
      numberOfChannels: readers.length,
      sampleRate,
      timestamp: start / sampleRate,
    });
  }
}

function writeInt16(samples: Float32Array, target: Int16Array): void {
  for (let index = 0; index < samples.length; index++) {
    target[index] = Math.max(-32768, Math.min(32767, Math.round((samples[index] ?? 0) * 32768)));
  }
}
