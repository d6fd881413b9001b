/** A rate that MP3 has too: at a lower one, resampling doubles the time that encoding takes. */
export const SAMPLE_RATE = 44_100;

const HEADER_BYTES = 44;
const SAMPLE_BYTES = 2;

/** Mono, 16-bit PCM. */
export function toWav(samples: Float32Array): Buffer<ArrayBuffer> {
  const wav = Buffer.alloc(HEADER_BYTES + samples.length * SAMPLE_BYTES);
  wav.write('RIFF', 0);
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.write('WAVEfmt ', 8);
  wav.writeUInt32LE(16, 16); // the format chunk's size
  wav.writeUInt16LE(1, 20); // PCM
  wav.writeUInt16LE(1, 22); // channels
  wav.writeUInt32LE(SAMPLE_RATE, 24);
  wav.writeUInt32LE(SAMPLE_RATE * SAMPLE_BYTES, 28);
  wav.writeUInt16LE(SAMPLE_BYTES, 32);
  wav.writeUInt16LE(SAMPLE_BYTES * 8, 34);
  wav.write('data', 36);
  wav.writeUInt32LE(wav.length - HEADER_BYTES, 40);

  const data = new DataView(wav.buffer, wav.byteOffset + HEADER_BYTES);
  for (let index = 0; index < samples.length; index++) {
    data.setInt16(index * SAMPLE_BYTES, (samples[index] ?? 0) * 32_767, true);
  }
  return wav;
}
