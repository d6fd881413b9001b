import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { id3Tag, m4aFile, mp3File, wavFile } from '../../tests/support/audio.ts';
import {
  adtsStream,
  framesOf,
  mp3Stream,
  oggPage,
  opusStream,
  opusTags,
} from '../../tests/support/streams.ts';
import { createSplitter, type Frame, UnknownFormatError } from './index.ts';

const mp3 = mp3Stream({ seconds: 0.3 });
const adts = adtsStream({ seconds: 0.3 });
const opus = opusStream({ seconds: 0.3, title: 'One' });
const opusHead = opus.subarray(0, 47);
const tag = id3Tag([['TIT2', 'Show']]);

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const join = (...parts: Buffer[]) => Buffer.concat(parts);
const texts = (frames: Frame[]) => frames.map(({ bytes }) => bytes.toString('latin1'));
const split = (...parts: Buffer[]) => framesOf(join(...parts));

test.each([
  [mp3, 11, 0.287, { codec: 'mp3', sampleRate: 44100, channels: 1 }],
  [adts, 13, 0.302, { codec: 'aac', sampleRate: 44100, channels: 1 }],
  [opus, 5, 0.3, { codec: 'opus', sampleRate: 48000, channels: 2 }],
])(
  'a stream is recognised by its content and kept whole (%#)',
  (stream, count, seconds, format) => {
    const frames = framesOf(stream);
    expect(frames.map((frame) => frame.format)).toEqual(Array(count).fill(format));
    expect(frames.reduce((sum, frame) => sum + frame.durationSeconds, 0)).toBeCloseTo(seconds, 3);
    expect(texts(frames).join('')).toBe(stream.toString('latin1'));
  },
);

test('tags, junk and the headers of files are left out, also midway', async () => {
  const bigTagWithSound = id3Tag([['APIC', join(Buffer.alloc(200_000), mp3)]]);
  const id3v1 = latin1('TAG'.padEnd(128));
  const frames = split(bigTagWithSound, latin1('\xff\xfb\x90junk'), mp3, id3v1, tag, mp3);
  expect(texts(frames)).toEqual([...texts(framesOf(mp3)), ...texts(framesOf(mp3))]);
  for (const header of ['Info', 'Xing', 'VBRI'] as const) {
    expect(framesOf(await mp3File({ seconds: 1, header }))).toHaveLength(38);
  }
});

test('a frame that is cut at any byte is dropped, and no other', () => {
  for (const stream of [mp3, adts, opus]) {
    const whole = texts(framesOf(stream));
    const lastBytes = whole.at(-1)?.length ?? 0;
    const expected = [...whole.slice(0, -1), ...whole].join('');
    // Fewer bytes than a header cast doubt on the frame before them too.
    for (let kept = 7; kept < Math.min(lastBytes, 420); kept++) {
      const cut = stream.subarray(0, stream.length - lastBytes + kept);
      expect(texts(split(cut, tag, stream)).join('')).toBe(expected);
    }
  }
});

test('a cut frame is dropped even when a shorter frame ends just where it would', () => {
  const short = Buffer.from('fff15040017ffc01402007', 'hex');
  const sizes = split(adts.subarray(0, -11), short, adts).map(({ bytes }) => bytes.length);
  expect(sizes).toEqual([...Array(12).fill(372), 11, ...Array(13).fill(372)]);
});

test('changes of format and chained Ogg streams are followed', () => {
  const frames = split(mp3, mp3Stream({ seconds: 0.24, sampleRate: 48000 }), adts, opus, mp3);
  expect(frames.map(({ format }) => `${format.codec} ${format.sampleRate}`)).toEqual([
    ...Array(11).fill('mp3 44100'),
    ...Array(10).fill('mp3 48000'),
    ...Array(13).fill('aac 44100'),
    ...Array(5).fill('opus 48000'),
    ...Array(11).fill('mp3 44100'),
  ]);
  const strayPage = oggPage([Buffer.of(0xfc)], { serial: 9 });
  const chain = split(opus, strayPage, opusStream({ seconds: 0.1, title: 'Two', serial: 2 }));
  expect(chain.map(({ header, title }) => [header, title].join()).join(' ')).toBe(
    'first, rest,One , , , first, rest,Two ,',
  );
});

test('Opus tags and packets may span pages', () => {
  const tags = opusTags([`COVER=${'x'.repeat(600)}`, 'title=Jóga\n', 'Artist=Björk']);
  const frames = split(
    opusHead,
    oggPage([tags.subarray(0, 510)], { isUnfinished: true }),
    oggPage([tags.subarray(510)], { flags: 1 }),
    // 60 ms, 2 x 10 ms, 3 x 2.5 ms, and the start of 20 ms.
    oggPage([Buffer.of(0x18), Buffer.of(0x61), Buffer.of(0x83, 3), Buffer.alloc(255, 0xfc)], {
      isUnfinished: true,
    }),
    oggPage([Buffer.of(0x18), Buffer.of(0xfc)], { flags: 1 }),
  );
  expect(frames.slice(1)).toMatchObject([
    { header: 'rest', durationSeconds: 0 },
    { header: 'rest', title: 'Björk - Jóga' },
    { durationSeconds: 0.1075 },
    { durationSeconds: 0.02 },
  ]);
});

const tagsPage = oggPage([Buffer.alloc(51_000, 'OpusTags')], { isUnfinished: true });

test.each([
  ['WAV', wavFile({ seconds: 0.01 })],
  ['MP4', m4aFile({ seconds: 0.1 })],
  ['FLAC', join(tag, latin1('fLaC\0\0\0\x22'))],
  ['WebM or Matroska', latin1('\x1a\x45\xdf\xa3')],
  ['Ogg Vorbis', oggPage([latin1('\x01vorbis')], { flags: 2 })],
  ['data in an unknown format', Buffer.alloc(66_000, 0xff)],
  ['data in an unknown format', opusStream({ seconds: 5 }).subarray(47)],
  ['damaged Ogg pages', Buffer.alloc(100_000, latin1('OggS\0\xff\xff'))],
])('%s is refused by name', (name, bytes) => {
  expect(() => framesOf(bytes)).toThrow(
    new UnknownFormatError(`The encoder sent ${name}, but MP3, AAC or Ogg Opus is needed.`),
  );
});

test('endless tags are refused, after the frames that came before', () => {
  const splitter = createSplitter();
  expect(splitter.push(join(opusHead, ...Array(30).fill(tagsPage)))).toHaveLength(21);
  expect(() => splitter.push(opus)).toThrow('over 1 MB of tags');
});

/** Overwrites each chunk after pushing it, as a reader that reuses its buffer would. */
function outcome(bytes: Buffer, chunkSizes: number[]) {
  const splitter = createSplitter();
  const frames: Frame[] = [];
  let refusal: string | undefined;
  try {
    for (let at = 0, index = 0; at < bytes.length; index++) {
      const chunk = Buffer.from(bytes.subarray(at, (at += chunkSizes[index % chunkSizes.length])));
      frames.push(...splitter.push(chunk));
      chunk.fill(0);
    }
    splitter.push(Buffer.alloc(0));
  } catch (error) {
    if (!(error instanceof UnknownFormatError)) throw error;
    refusal = error.message;
  }
  return {
    refusal,
    frames: frames.map((frame) => ({ ...frame, bytes: frame.bytes.toString('hex') })),
  };
}

test('any mix of sound, cuts and junk gives the same result however it is split', () => {
  const noise = fc.uint8Array({ maxLength: 300, size: 'max' }).map((bytes) => Buffer.from(bytes));
  const known = fc.constantFrom(mp3, adts, opus, opusHead, tag, latin1('OggS\0'), latin1('RIFF'));
  const part = fc.oneof(
    known,
    noise,
    fc.tuple(known, fc.nat(500), fc.nat(5000)).map(([bytes, from, to]) => bytes.subarray(from, to)),
    noise.map((bytes) =>
      join(opusHead, oggPage([join(latin1('OpusTags'), bytes)]), oggPage([bytes])),
    ),
    fc.nat(70_000).map((length) => Buffer.alloc(length)),
  );
  const sizes = fc.array(
    fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 5000 })),
    {
      minLength: 1,
    },
  );
  return fc.assert(
    fc.property(fc.array(part), sizes, (parts, chunkSizes) => {
      const bytes = join(...parts);
      expect(outcome(bytes, chunkSizes)).toEqual(outcome(bytes, [Infinity]));
    }),
    { seed: 1, numRuns: 200, examples: [[[tag, mp3, adts, opus], [1]]] },
  );
});
