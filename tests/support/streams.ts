// Silent live streams at about 128 kb/s, built byte by byte so that tests need no encoder.

import { createSplitter, type Frame } from '../../api/frames/index.ts';
import { oggChecksum } from '../../api/frames/ogg-page.ts';

export interface StreamOptions {
  seconds: number;
  sampleRate?: 44100 | 48000 | 32000;
}

const repeat = (count: number, frameAt: (index: number) => Buffer) =>
  Buffer.concat(Array.from({ length: Math.round(count) }, (_, index) => frameAt(index)));

/** Mono, with no tag or Info frame. Each frame ends in its number, so no two are alike. */
export function mp3Stream({ seconds, sampleRate = 44100 }: StreamOptions): Buffer {
  const rateIndex = [44100, 48000, 32000].indexOf(sampleRate);
  const exactBytes = (144 * 128_000) / sampleRate;
  return repeat((seconds * sampleRate) / 1152, (index) => {
    const frame = Buffer.alloc(
      Math.floor((index + 1) * exactBytes) - Math.floor(index * exactBytes),
    );
    const padding = frame.length - Math.floor(exactBytes);
    frame.set([0xff, 0xfb, 0x90 | (rateIndex << 2) | (padding << 1), 0xc0]);
    frame.writeUInt32BE(index, frame.length - 4);
    return frame;
  });
}

/** Mono AAC-LC. Each frame carries its number in a data element, which decoders pass over. */
export function adtsStream({ seconds, sampleRate = 44100 }: StreamOptions): Buffer {
  const rateIndex = 3 + [48000, 44100, 32000].indexOf(sampleRate);
  const silence = [0x01, 0x40, 0x20, 0x07];
  return repeat((seconds * sampleRate) / 1024, (index) => {
    const size = 372;
    const frame = Buffer.alloc(size);
    frame.set([0xff, 0xf1, 0x40 | (rateIndex << 2), 0x40, size >> 3, ((size & 7) << 5) | 31, 0xfc]);
    frame.set([0x81, 255, size - 14 - 255], 7);
    frame.writeUInt32BE(index, 10);
    frame.set(silence, size - silence.length);
    return frame;
  });
}

export interface OggPageOptions {
  serial?: number;
  sequence?: number;
  /** 1 continues a packet, 2 opens a stream and 4 ends one. */
  flags?: number;
  granule?: number;
  /** The last packet, a multiple of 255 bytes, goes on in the next page. */
  isUnfinished?: boolean;
}

export function oggPage(packets: Buffer[], options: OggPageOptions = {}): Buffer {
  const { serial = 1, sequence = 0, flags = 0, granule = 0 } = options;
  const segments = packets.flatMap(({ length }) => [
    ...Array<number>(Math.floor(length / 255)).fill(255),
    length % 255,
  ]);
  if (options.isUnfinished) segments.pop();
  const page = Buffer.concat([
    Buffer.alloc(26),
    Buffer.of(segments.length, ...segments),
    ...packets,
  ]);
  page.write('OggS');
  page.writeUInt8(flags, 5);
  page.writeBigInt64LE(BigInt(granule), 6);
  page.writeUInt32LE(serial, 14);
  page.writeUInt32LE(sequence, 18);
  page.writeUInt32LE(oggChecksum(page), 22);
  return page;
}

export function opusTags(comments: string[]): Buffer {
  const le32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
  const fields = comments.flatMap((text) => [le32(Buffer.byteLength(text)), Buffer.from(text)]);
  return Buffer.concat([Buffer.from('OpusTags'), le32(0), le32(comments.length), ...fields]);
}

/** Stereo: the two header pages, then a page for every 100 ms. */
export function opusStream(options: { seconds: number; title?: string; serial?: number }): Buffer {
  const { seconds, title, serial = 1 } = options;
  const head = Buffer.from('OpusHead\x01\x02\0\0\x80\xbb\0\0\0\0\0', 'latin1');
  const silent20Ms = Buffer.alloc(320);
  silent20Ms.set([0xfc, 0xff, 0xfe]);
  const packets = Array<Buffer>(5).fill(silent20Ms);
  return Buffer.concat([
    oggPage([head], { serial, flags: 2 }),
    oggPage([opusTags(title ? [`TITLE=${title}`] : [])], { serial, sequence: 1 }),
    repeat(seconds * 10, (index) =>
      oggPage(packets, { serial, sequence: index + 2, granule: (index + 1) * 4800 }),
    ),
  ]);
}

/** Every frame, even the last, which a splitter holds until something follows it. */
export function framesOf(stream: Buffer): Frame[] {
  const emptyTag = Buffer.from('ID3\x04\0\0\0\0\0\0');
  return createSplitter().push(Buffer.concat([stream, emptyTag]));
}
