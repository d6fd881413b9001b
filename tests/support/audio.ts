// Small, real audio files, built byte by byte so that tests need no encoder and no fixtures.

type Part = Buffer | string;

const join = (...parts: Part[]) =>
  Buffer.concat(
    parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)),
  );
const zeros = (length: number) => Buffer.alloc(length);

function bigEndian(bytes: number, values: number[]): Buffer {
  const buffer = zeros(bytes * values.length);
  values.forEach((value, index) => buffer.writeUIntBE(value, index * bytes, bytes));
  return buffer;
}
const be16 = (...values: number[]) => bigEndian(2, values);
const be32 = (...values: number[]) => bigEndian(4, values);
const le16 = (...values: number[]) => be16(...values).swap16();
const le32 = (...values: number[]) => be32(...values).swap32();

// WAV

export interface WavOptions {
  seconds: number;
  sampleRate?: number;
  channels?: number;
  bits?: 8 | 16 | 24 | 32 | 64;
  float?: boolean;
  /** A whole number. */
  toneHz?: number;
  title?: string;
}

export function riffChunk(id: string, ...parts: Part[]): Buffer {
  const body = join(...parts);
  return join(id, le32(body.length), body, zeros(body.length % 2));
}

/** A sine at half of full scale; by default 440 Hz in 16-bit stereo at 44.1 kHz. */
export function wavFile(options: WavOptions): Buffer {
  const { seconds, sampleRate = 44100, channels = 2, bits = 16, toneHz = 440 } = options;
  const { float = false, title } = options;
  const sampleBytes = bits / 8;
  const frameBytes = channels * sampleBytes;
  const frames = Math.round(seconds * sampleRate);
  const firstSecond = zeros(Math.min(frames, sampleRate) * frameBytes);
  for (let at = 0; at < firstSecond.length; at += sampleBytes) {
    const sample = Math.sin((2 * Math.PI * toneHz * Math.floor(at / frameBytes)) / sampleRate) / 2;
    if (bits === 64) firstSecond.writeDoubleLE(sample, at);
    else if (float) firstSecond.writeFloatLE(sample, at);
    else if (bits === 8) firstSecond.writeUInt8(Math.round(128 + sample * 128), at);
    else firstSecond.writeIntLE(Math.round(sample * 2 ** (bits - 1)), at, sampleBytes);
  }
  const rates = le32(sampleRate, sampleRate * frameBytes);
  return riffChunk(
    'RIFF',
    'WAVE',
    riffChunk('fmt ', le16(float || bits === 64 ? 3 : 1, channels), rates, le16(frameBytes, bits)),
    title ? riffChunk('LIST', 'INFO', riffChunk('INAM', Buffer.from(`${title}\0`))) : '',
    riffChunk('data', Buffer.alloc(frames * frameBytes, firstSecond)),
  );
}

// MP3

export interface Mp3Options {
  seconds: number;
  title?: string;
  description?: string;
  number?: number;
  /** Approximate, up to 4000. */
  toneHz?: number;
  /** With the default Info header, a truncated copy is recognised as cut off. */
  header?: 'Info' | 'Xing' | 'VBRI' | 'none';
}

const MP3_BITRATES = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MP3_FRAMES_PER_SECOND = 44100 / 1152;
const MP3_PAYLOAD_OFFSET = 21;

/** An ID3v2.4 tag. A string makes a text frame, and a Buffer is a frame's whole body. */
export function id3Tag(frames: [id: string, value: Part | undefined][]): Buffer {
  const syncsafe = (size: number) => Buffer.from([21, 14, 7, 0].map((bit) => (size >> bit) & 0x7f));
  const body = join(
    ...frames.map(([id, value]) => {
      if (value === undefined) return '';
      const content = typeof value === 'string' ? Buffer.from(`\x03${value}`) : value;
      return join(id, syncsafe(content.length), zeros(2), content);
    }),
  );
  return body.length === 0 ? body : join('ID3\x04\0\0', syncsafe(body.length), body);
}

/**
 * A mono MPEG-1 frame in which one spectral line is set, which decodes to a steady tone. It
 * borrows no bits from its neighbours, so frames can be repeated and mixed freely.
 */
function toneFrame(kilobitsPerSecond: number, toneHz: number, padding = 0): Buffer {
  const field = (value: number, width: number) => value.toString(2).padStart(width, '0');
  const line = Math.floor(toneHz / MP3_FRAMES_PER_SECOND);
  // Count1 table B codes four lines as their inverted bits; a sign bit follows each set line.
  const spectrum = `${'1111'.repeat(line >> 2)}${field(15 - (8 >> (line & 3)), 4)}0`;
  const globalGain = 202;
  const granule = `${field(spectrum.length, 12)}${field(0, 9)}${field(globalGain, 8)}${field(1, 30)}`;
  const bits = field(0, 18) + granule + granule + spectrum + spectrum;

  const frame = zeros(Math.floor((144_000 * kilobitsPerSecond) / 44100) + padding);
  const bitrateIndex = MP3_BITRATES.indexOf(kilobitsPerSecond) + 1;
  frame.set([0xff, 0xfb, (bitrateIndex << 4) | (padding << 1), 0xc0]);
  frame.set(
    (bits.match(/.{1,8}/g) ?? []).map((byte) => parseInt(byte.padEnd(8, '0'), 2)),
    4,
  );
  return frame;
}

function headerFrame(kind: 'Info' | 'Xing' | 'VBRI', frames: Buffer[]): Buffer {
  const frame = toneFrame(128, 0).fill(0, 4);
  const sizeBytes = frames.reduce((sum, { length }) => sum + length, frame.length);
  if (kind === 'VBRI') frame.set(join(kind, be16(1, 0, 0), be32(sizeBytes, frames.length)), 36);
  else frame.set(join(kind, be32(3, frames.length, sizeBytes)), MP3_PAYLOAD_OFFSET);
  return frame;
}

function mp3Tag({ title, description, number }: Mp3Options): Buffer {
  return id3Tag([
    ['TIT2', title],
    ['COMM', description && `eng\0${description}`],
    ['TRCK', number?.toString()],
  ]);
}

/** An audible tone at a constant 128 kb/s, within 14 ms of the length asked for. */
export function mp3File(options: Mp3Options): Promise<Buffer> {
  const { seconds, toneHz = 440, header = 'Info' } = options;
  const [plain, padded] = [toneFrame(128, toneHz), toneFrame(128, toneHz, 1)];
  // 47 padded frames in every 49 make the bitrate exact.
  const frames = Array.from({ length: Math.round(seconds * MP3_FRAMES_PER_SECOND) }, (_, index) =>
    index % 49 === 0 || index % 49 === 24 ? plain : padded,
  );
  const lead = join(mp3Tag(options), header === 'none' ? '' : headerFrame(header, frames));
  return Promise.resolve(Buffer.concat([lead, ...frames]));
}

/** Starts with a stretch at 32 kb/s, so a length guessed from the first frames is far too long. */
export function vbrMp3WithoutHeader(options: Omit<Mp3Options, 'header'>): Buffer {
  const kinds = [32, 128, 192, 96].map((bitrate) => toneFrame(bitrate, options.toneHz ?? 440));
  const length = Math.round(options.seconds * MP3_FRAMES_PER_SECOND);
  const frames = Array.from(
    { length },
    (_, index) => kinds[index < length / 4 ? 0 : 1 + (index % 3)] ?? zeros(0),
  );
  return Buffer.concat([mp3Tag(options), ...frames]);
}

// M4A

export interface M4aOptions {
  seconds: number;
  /** Phones write it last. */
  moov?: 'first' | 'last';
  /** An ALAC file has the right description but no playable sound. */
  codec?: 'aac' | 'alac';
  title?: string;
  number?: number;
  chunkOffsets?: 'stco' | 'co64';
}

const AAC_SAMPLE_RATE = 44100;
const AAC_FRAME_SAMPLES = 1024;
const AAC_FRAMES_PER_CHUNK = 43;
// One channel element with no spectral bands, then the end marker.
const SILENT_AAC_FRAME = Buffer.from([0x01, 0x40, 0x20, 0x07]);
const UNITY_MATRIX = be32(0x10000, 0, 0, 0, 0x10000, 0, 0, 0, 0x40000000);

export function mp4Box(type: string, ...parts: Part[]): Buffer {
  const body = join(...parts);
  return join(be32(8 + body.length), type, body);
}

function sampleEntry(codec: 'aac' | 'alac'): Buffer {
  const fields = join(zeros(6), be16(1), zeros(8), be16(1, 16, 0, 0, AAC_SAMPLE_RATE, 0));
  if (codec === 'alac') {
    const config = join(be32(0, 4096), '\0\x10\x28\x0a\x0e\x01\0\xff', be32(0, 0, AAC_SAMPLE_RATE));
    return mp4Box('alac', fields, mp4Box('alac', config));
  }
  const descriptor = (tag: number, ...parts: Part[]) =>
    join(Buffer.from([tag, join(...parts).length]), ...parts);
  const monoAacLc = descriptor(5, '\x12\x08');
  const decoder = descriptor(4, '\x40\x15', zeros(11), monoAacLc);
  return mp4Box(
    'mp4a',
    fields,
    mp4Box('esds', be32(0), descriptor(3, zeros(3), decoder, '\x06\x01\x02')),
  );
}

function sampleTable(options: M4aOptions, frames: number, soundStart: number): Buffer {
  const { codec = 'aac', chunkOffsets = 'stco' } = options;
  const chunks = Math.ceil(frames / AAC_FRAMES_PER_CHUNK);
  const offsets = Array.from({ length: chunks }, (_, index) => {
    const offset = soundStart + index * AAC_FRAMES_PER_CHUNK * SILENT_AAC_FRAME.length;
    return chunkOffsets === 'co64' ? be32(0, offset) : be32(offset);
  });
  const fullChunks = chunks > 1 ? [1, AAC_FRAMES_PER_CHUNK, 1] : [];
  const lastChunk = chunks > 0 ? [chunks, frames - (chunks - 1) * AAC_FRAMES_PER_CHUNK, 1] : [];
  return mp4Box(
    'stbl',
    mp4Box('stsd', be32(0, 1), sampleEntry(codec)),
    mp4Box('stts', be32(0, 1, frames, AAC_FRAME_SAMPLES)),
    mp4Box('stsc', be32(0, Math.min(chunks, 2), ...fullChunks, ...lastChunk)),
    mp4Box('stsz', be32(0, 0, frames), Buffer.alloc(frames * 4, be32(SILENT_AAC_FRAME.length))),
    mp4Box(chunkOffsets, be32(0, chunks), Buffer.concat(offsets)),
  );
}

function m4aTags({ title, number }: M4aOptions): Part {
  if (!title && !number) return '';
  const items = mp4Box(
    'ilst',
    title ? mp4Box('©nam', mp4Box('data', be32(1, 0), Buffer.from(title))) : '',
    number ? mp4Box('trkn', mp4Box('data', be32(0, 0), be16(0, number, 0, 0))) : '',
  );
  return mp4Box(
    'udta',
    mp4Box('meta', be32(0), mp4Box('hdlr', zeros(8), 'mdirappl', zeros(9)), items),
  );
}

function moovBox(options: M4aOptions, frames: number, soundStart: number): Buffer {
  const ticks = frames * AAC_FRAME_SAMPLES;
  const timing = be32(0, 0, 0, AAC_SAMPLE_RATE, ticks);
  const media = mp4Box(
    'mdia',
    mp4Box('mdhd', timing, be16(0x55c4, 0)),
    mp4Box('hdlr', zeros(8), 'soun', zeros(13)),
    mp4Box(
      'minf',
      mp4Box('smhd', zeros(8)),
      mp4Box('dinf', mp4Box('dref', be32(0, 1), mp4Box('url ', be32(1)))),
      sampleTable(options, frames, soundStart),
    ),
  );
  const trackHeader = join(be32(3, 0, 0, 1, 0, ticks), zeros(12), be16(0x100, 0), UNITY_MATRIX);
  return mp4Box(
    'moov',
    mp4Box('mvhd', timing, be32(0x10000), be16(0x100), zeros(10), UNITY_MATRIX, zeros(24), be32(2)),
    mp4Box('trak', mp4Box('tkhd', trackHeader, zeros(8)), media),
    m4aTags(options),
  );
}

/** Silent mono AAC-LC that browsers play, within 12 ms of the length asked for. */
export function m4aFile(options: M4aOptions): Buffer {
  const frames = Math.round((options.seconds * AAC_SAMPLE_RATE) / AAC_FRAME_SAMPLES);
  const ftyp = mp4Box('ftyp', 'M4A ', be32(0), 'M4A mp42isom');
  const mdat = mp4Box('mdat', Buffer.alloc(frames * SILENT_AAC_FRAME.length, SILENT_AAC_FRAME));
  const moovAfter = (bytesBeforeMdat: number) => moovBox(options, frames, bytesBeforeMdat + 8);
  if (options.moov === 'last') return join(ftyp, mdat, moovAfter(ftyp.length));
  return join(ftyp, moovAfter(ftyp.length + moovAfter(0).length), mdat);
}
