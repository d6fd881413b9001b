const SAMPLE_RATES = [
  96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350,
];
const SAMPLES_PER_BLOCK = 1024;

export interface AdtsHeader {
  sizeBytes: number;
  /** For HE-AAC, the rate and channels of its core, which is all that the header tells. */
  sampleRate: number;
  /** 0 when the layout is described inside the frame. */
  channels: number;
  durationSeconds: number;
}

/** Reads the seven bytes of an ADTS header (ISO 13818-7, section 6.2). */
export function readAdtsHeader(bytes: Buffer, at: number): AdtsHeader | null {
  const fixed = bytes.readUInt32BE(at);
  if (((fixed >>> 16) & 0xfff6) !== 0xfff0) return null;
  const variable = bytes.readUInt32BE(at + 3);
  const sampleRate = SAMPLE_RATES[(fixed >>> 10) & 15];
  const sizeBytes = (variable >>> 13) & 0x1fff;
  const headerBytes = fixed & 0x10000 ? 7 : 9;
  if (!sampleRate || sizeBytes <= headerBytes) return null;
  const layout = (fixed >>> 6) & 7;
  return {
    sizeBytes,
    sampleRate,
    channels: layout === 7 ? 8 : layout,
    durationSeconds: (((variable & 3) + 1) * SAMPLES_PER_BLOCK) / sampleRate,
  };
}
