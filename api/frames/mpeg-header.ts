export interface MpegHeader {
  layer: number;
  sizeBytes: number;
  kilobitsPerSecond: number;
  sampleRate: number;
  channels: number;
  durationSeconds: number;
  /** From the frame's start to the end of its side information, where a Xing header would be. */
  payloadOffset: number;
}

const SAMPLE_RATES = [44100, 48000, 32000];
const MPEG1_BITRATES = [
  [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
  [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
  [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
];
const MPEG2_BITRATES = [
  [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
  [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
  [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];

/** Reads the 32 bits of an MPEG audio frame header (ISO 11172-3 and 13818-3, section 2.4.2.3). */
export function readMpegHeader(header: number): MpegHeader | null {
  if (header >>> 21 !== 0x7ff) return null;
  const version = (header >>> 19) & 3; // 3 is MPEG-1, 2 is MPEG-2, 0 is MPEG-2.5
  const layer = 4 - ((header >>> 17) & 3);
  const bitrateIndex = (header >>> 12) & 15;
  if (version === 1 || bitrateIndex === 0) return null;
  const isMpeg1 = version === 3;
  const bitrates = (isMpeg1 ? MPEG1_BITRATES : MPEG2_BITRATES)[layer - 1];
  const kilobitsPerSecond = bitrates?.[bitrateIndex - 1];
  const fullSampleRate = SAMPLE_RATES[(header >>> 10) & 3];
  if (!kilobitsPerSecond || !fullSampleRate) return null;

  const sampleRate = fullSampleRate / (isMpeg1 ? 1 : version === 2 ? 2 : 4);
  const samples = layer === 1 ? 384 : layer === 3 && !isMpeg1 ? 576 : 1152;
  const slotBytes = layer === 1 ? 4 : 1;
  const slots = Math.floor((samples * kilobitsPerSecond * 125) / (sampleRate * slotBytes));
  const paddingSlots = (header >>> 9) & 1;
  const isMono = ((header >>> 6) & 3) === 3;
  return {
    layer,
    sizeBytes: (slots + paddingSlots) * slotBytes,
    kilobitsPerSecond,
    sampleRate,
    channels: isMono ? 1 : 2,
    durationSeconds: samples / sampleRate,
    payloadOffset: 4 + (isMpeg1 ? (isMono ? 17 : 32) : isMono ? 9 : 17),
  };
}
