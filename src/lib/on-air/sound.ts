// What the page, the audio thread and the encoder's thread agree on.

export const SAMPLE_RATE = 44_100;
export const BITS_PER_SECOND = 128_000;
export const CHANNELS = 2;
export const PROCESSOR_NAME = 'studio-capture';

/** About 50 ms: a whole number of the audio thread's 128-frame turns. */
export const BLOCK_FRAMES = 2304;

export interface Block {
  /** The left channel, then the right. */
  samples: Float32Array<ArrayBuffer>;
  sampleRate: number;
  /** The loudest sample, where 1 is full scale. */
  peak: number;
}
