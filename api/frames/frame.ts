export type Codec = 'mp3' | 'aac' | 'opus';

/** A player can carry on from one stream into another only when all three agree. */
export interface StreamFormat {
  codec: Codec;
  sampleRate: number;
  channels: number;
}

/** A whole MP3 or ADTS frame, or a whole Ogg page: the places where a stream can be cut. */
export interface Frame {
  bytes: Buffer;
  format: StreamFormat;
  durationSeconds: number;
  /** Ogg only: the pages that open a stream, which a late listener needs before any other. */
  header?: 'first' | 'rest';
  /** What is playing, when the stream's own tags say so. */
  title?: string;
}

export const sameFormat = (one: StreamFormat, other: StreamFormat) =>
  one.codec === other.codec &&
  one.sampleRate === other.sampleRate &&
  one.channels === other.channels;

/** Its message names what arrived instead, for the host. */
export class UnknownFormatError extends Error {}

export interface Splitter {
  /** Gives the frames that these bytes complete. Throws `UnknownFormatError`, and nothing else. */
  push(bytes: Buffer): Frame[];
}
