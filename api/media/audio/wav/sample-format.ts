import { damaged, unsupported } from '../unusable-audio-error.ts';

export interface SampleFormat {
  isFloat: boolean;
  channels: number;
  /** One bit per loudspeaker, in the order of the channels; zero if the file does not say. */
  channelMask: number;
  sampleRate: number;
  sampleBytes: number;
  /** One sample of every channel. */
  frameBytes: number;
}

const PCM = 1;
const FLOAT = 3;
const EXTENSIBLE = 0xfffe;
const CODECS: Record<number, string> = {
  0x2: 'ADPCM',
  0x6: 'A-law',
  0x7: 'µ-law',
  0x11: 'IMA ADPCM',
  0x20: 'Yamaha ADPCM',
  0x31: 'GSM',
  0x45: 'G.726 ADPCM',
  0x50: 'MP2',
  0x55: 'MP3',
  0xff: 'AAC',
  0x2000: 'Dolby Digital (AC-3)',
};

const MIN_SAMPLE_RATE = 4000;
const MAX_SAMPLE_RATE = 384_000;
const MAX_CHANNELS = 64;
const EXPORT_AS_PCM = 'Export it as MP3, M4A or WAV (16-bit PCM) and upload that.';

/** Reads the body of the `fmt ` chunk, and refuses whatever the encoder could not take. */
export function parseSampleFormat(body: Buffer): SampleFormat {
  if (body.length < 16) throw damaged();
  const isExtensible = body.readUInt16LE(0) === EXTENSIBLE;
  if (isExtensible && body.length < 26) throw damaged();
  const codec = body.readUInt16LE(isExtensible ? 24 : 0);
  if (codec !== PCM && codec !== FLOAT) {
    const name = CODECS[codec] ?? `codec 0x${codec.toString(16)}`;
    throw unsupported(`a WAV compressed with ${name}`, EXPORT_AS_PCM);
  }

  const channels = body.readUInt16LE(2);
  const sampleRate = body.readUInt32LE(4);
  const bits = body.readUInt16LE(14);
  if (channels === 0 || sampleRate === 0 || bits === 0) throw damaged();
  if (channels > MAX_CHANNELS) {
    throw unsupported(`a WAV with ${channels} channels`, `Export it with ${MAX_CHANNELS} at most.`);
  }
  if (sampleRate < MIN_SAMPLE_RATE || sampleRate > MAX_SAMPLE_RATE) {
    throw unsupported(
      `a WAV sampled at ${sampleRate} Hz`,
      `Export it at a rate from ${MIN_SAMPLE_RATE} to ${MAX_SAMPLE_RATE} Hz, such as 44100.`,
    );
  }

  // 24 bits may sit in four bytes. Some writers get the frame size wrong, so it only widens.
  const isPadded = bits === 24 && body.readUInt16LE(12) === channels * 4;
  const sampleBytes = isPadded ? 4 : Math.ceil(bits / 8);
  const isFloat = codec === FLOAT;
  if (isFloat ? bits !== 32 && bits !== 64 : bits > 32) {
    throw unsupported(`a WAV with ${bits}-bit samples`, EXPORT_AS_PCM);
  }
  const channelMask = isExtensible ? body.readUInt32LE(20) : 0;
  const frameBytes = channels * sampleBytes;
  return { isFloat, channels, channelMask, sampleRate, sampleBytes, frameBytes };
}
