// A worker loaded from a file has a policy of its own, so the pages' policy need not allow the
// WebAssembly and the blob: worker that the encoder is made of.
import { registerMp3Encoder } from '@mediabunny/mp3-encoder';
import {
  AudioSample,
  AudioSampleSource,
  Mp3OutputFormat,
  NullTarget,
  Output,
  Quality,
} from 'mediabunny';
import type { EncoderCommand, EncoderReport } from './encoder.ts';
import { BITS_PER_SECOND, BLOCK_FRAMES, CHANNELS, type Block } from './sound.ts';

const report = (message: EncoderReport) => postMessage(message);

registerMp3Encoder();
const source = new AudioSampleSource({
  codec: 'mp3',
  quality: new Quality({ bitrate: BITS_PER_SECOND, bitrateMode: 'constant' }),
  onEncodedPacket: ({ data }) => report(data.slice()),
});
const output = new Output({
  format: new Mp3OutputFormat({ xingHeader: false }),
  target: new NullTarget(),
});
output.addAudioTrack(source);

let encodedFrames = 0;

async function encode({ samples, sampleRate }: Block) {
  const sample = new AudioSample({
    data: samples,
    format: 'f32-planar',
    numberOfChannels: CHANNELS,
    sampleRate,
    timestamp: encodedFrames / sampleRate,
  });
  encodedFrames += BLOCK_FRAMES;
  await source.add(sample);
  sample.close();
}

async function finish() {
  await output.finalize();
  report('finished');
}

let turns = output.start().then(() => report('ready'));

addEventListener('message', ({ data }: MessageEvent<EncoderCommand>) => {
  turns = turns.then(() => (data === 'finish' ? finish() : encode(data))).catch(reportError);
});
