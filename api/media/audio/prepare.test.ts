import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import {
  id3Tag,
  m4aFile,
  mp3File,
  mp4Box,
  riffChunk,
  vbrMp3WithoutHeader,
  wavFile,
} from '../../../tests/support/audio.ts';
import { prepare } from './prepare.ts';
import { UnusableAudioError } from './unusable-audio-error.ts';

const folder = mkdtempSync(join(tmpdir(), 'skywave-audio-'));
const [input, output] = [join(folder, 'input'), join(folder, 'output')];
afterAll(() => rmSync(folder, { recursive: true }));

type Part = Buffer | string;
const bytes = (...parts: Part[]) =>
  Buffer.concat(
    parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)),
  );
const noise = (outputLength: number) => createHash('shake128', { outputLength }).digest();

function run(...parts: Part[]) {
  writeFileSync(input, bytes(...parts));
  return prepare(input, output);
}

/** The reason and the message of the refusal. */
async function refusal(...parts: Part[]): Promise<string> {
  const outcome: unknown = await run(...parts).catch((error: unknown) => error);
  if (!(outcome instanceof UnusableAudioError)) expect.fail(`Got ${JSON.stringify(outcome)}`);
  return `${outcome.reason}: ${outcome.message}`;
}

/** A copy with `value` written `offset` bytes from the start of `marker`. */
function patched(file: Buffer, marker: string, offset: number, value: Part): Buffer {
  const copy = Buffer.from(file);
  copy.set(bytes(value), file.indexOf(marker, 0, 'latin1') + offset);
  return copy;
}

const mp3 = await mp3File({ seconds: 10 });
const bareMp3 = await mp3File({ seconds: 10, header: 'none' });

describe('MP3', () => {
  const picture = bytes('\0image/jpeg\0\x03\0\xff\xd8\xff', noise(300_000));
  const artTag = id3Tag([
    ['TIT2', 'Pilot'],
    ['APIC', picture],
  ]);
  const id3v1 = bytes('TAG', 'Old title'.padEnd(122, '\0'), '\0\x07\xff');
  const apeItem = bytes('\x09\0\0\0\0\0\0\0Title\0Ape title');
  const ape = bytes(apeItem, 'APETAGEX\xd0\x07\0\0\x37\0\0\0\x01\0\0\0', Buffer.alloc(12));

  test.each(['Info', 'Xing', 'VBRI', 'none'] as const)(
    'measures with header %s',
    async (header) => {
      const prepared = await run(await mp3File({ seconds: 10, header }));
      expect(prepared).toMatchObject({ durationSeconds: 10.005, warning: null, path: input });
    },
  );

  test('counts the frames of a VBR file with no header, and warns', async () => {
    const prepared = await run(vbrMp3WithoutHeader({ seconds: 600 }));
    expect(prepared.durationSeconds).toBe(600.007);
    expect(prepared.warning).toMatch(/variable bitrate.*seek imprecisely.*constant bitrate/);
  });

  test.each([
    ['MPEG-2', '\xff\xf3\x84\xc0', 192, 2.4],
    ['MPEG-2.5', '\xff\xe3\x18\xc0', 72, 7.2],
  ])('measures %s', async (_name, header, frameBytes, seconds) => {
    const frames = header.padEnd(frameBytes, '\0').repeat(100);
    expect((await run(frames)).durationSeconds).toBe(seconds);
  });

  test.each<[string, Part[], object]>([
    ['a tag with art', [artTag, mp3], { title: 'Pilot' }],
    ['repeated tags', [id3Tag([['TIT2', 'New']]), artTag, mp3], { title: 'New' }],
    ['padding after the tag', [artTag, Buffer.alloc(5000), mp3], { title: 'Pilot' }],
    ['junk in front', [noise(3000), mp3], {}],
    ['a tag full of junk', [patched(artTag, 'ID3', 10, noise(50)), mp3], {}],
    ['a sound clip in its tag', [id3Tag([['GEOB', bareMp3]]), mp3], {}],
    ['an ID3v1 trailer', [mp3, id3v1], { title: 'Old title', number: 7 }],
    ['an APE trailer', [mp3, ape], { title: 'Ape title' }],
    [
      'a Lyrics3 trailer',
      [mp3, 'LYRICSBEGIN000011LYRICS200', id3v1],
      { title: 'Old title', number: 7 },
    ],
    ['junk behind', [mp3, noise(200_000)], {}],
  ])('reads a file with %s', async (_name, parts, tags) => {
    const warning = parts.some((part) => part.length === artTag.length)
      ? expect.stringContaining('large picture')
      : null;
    const expected = { format: 'mp3', durationSeconds: 10.005, tags, path: input, warning };
    expect(await run(...parts)).toEqual(expected);
  });

  test.each([
    ['too small', '\0\0\x01\0'],
    ['too large', '\0\x16\0\0'],
    ['larger than the file', '\x7f\x7f\x7f\x7f'],
  ])('keeps all the sound behind a tag whose size is %s', async (_name, size) => {
    const prepared = await run(patched(artTag, 'ID3', 6, size), mp3);
    expect(prepared).toMatchObject({ durationSeconds: 10.005, tags: { title: 'Pilot' } });
    expect(prepared.warning).toMatch(/broken tag/);
  });

  test('adds up joined files, and warns that the header is stale', async () => {
    const prepared = await run(artTag, mp3, id3v1, artTag, mp3);
    expect(prepared.durationSeconds).toBe(20.01);
    expect(prepared.warning).toMatch(/longer than its header says/);
  });

  test('accepts a stream recording that starts and stops mid-frame, with a warning', async () => {
    const prepared = await run(bareMp3.subarray(100, -100));
    expect(prepared.durationSeconds).toBe(9.953);
    expect(prepared.warning).toMatch(/stops abruptly/);
  });

  test('accepts a file that is a frame short of its header', async () => {
    expect(await run(mp3.subarray(0, -100))).toMatchObject({
      durationSeconds: 9.979,
      warning: null,
    });
  });

  test.each(['Info', 'VBRI'] as const)(
    'refuses a file far short of its %s header',
    async (header) => {
      const whole = await mp3File({ seconds: 90, header });
      expect(await refusal(whole.subarray(0, 480_000))).toBe(
        'cut-off: This file is cut off: it should last 1:30 but holds only 0:30. ' +
          'Copy or export the recording again and upload that.',
      );
    },
  );

  test('refuses a download whose second half is still zeros', async () => {
    expect(await refusal(Buffer.from(mp3).fill(0, 80_000))).toMatch(/^cut-off/);
  });

  test('refuses a file that ends inside its tag', async () => {
    expect(await refusal(artTag.subarray(0, 100_000))).toMatch(/^cut-off: .*ends in its tags/);
  });

  test('refuses some other file with a clip inside', async () => {
    expect(await refusal(noise(500_000), bareMp3)).toMatch(/^not-audio/);
  });
});

describe('ID3 tags', () => {
  const tagsOf = async (...frames: [string, string][]) => (await run(id3Tag(frames), mp3)).tags;

  test('give the title, description, season and number', async () => {
    expect(
      await tagsOf(
        ['TIT2', '  Café\n日本 \x07'],
        ['COMM', 'eng\0One.\r\nTwo.'],
        ['TXXX', 'SEASON\x002'],
        ['TRCK', '314/400'],
      ),
    ).toEqual({ title: 'Café 日本', description: 'One.\nTwo.', season: 2, number: 314 });
  });

  test('prefer an episode number and a podcast description', async () => {
    expect(
      await tagsOf(['TRCK', '1'], ['TXXX', 'EPISODE\x0042'], ['COMM', 'eng\0No'], ['TDES', 'Yes']),
    ).toEqual({ description: 'Yes', number: 42 });
  });

  test('leave out what programs wrote for themselves', async () => {
    expect(
      await tagsOf(
        ['COMM', 'engiTunNORM\0 0000044E 00000061 00009B67'],
        ['COMM', 'engiTunPGAP\x000'],
        ['COMM', 'eng\0 00000000 00000210 0000000000A8F0E4'],
        ['TRCK', '0'],
      ),
    ).toEqual({});
  });

  test('are bounded', async () => {
    expect(
      await tagsOf(
        ['TIT2', `a${'🎙'.repeat(200)}`],
        ['TDES', 'z'.repeat(50_000)],
        ['TRCK', '20240131'],
      ),
    ).toEqual({ title: `a${'🎙'.repeat(99)}`, description: 'z'.repeat(10_000) });
  });
});

describe('M4A', () => {
  const first = m4aFile({ seconds: 10, moov: 'first', title: 'Café', number: 300 });
  const last = m4aFile({ seconds: 10, moov: 'last' });

  test('is left alone when its index comes first', async () => {
    expect(await run(first)).toEqual({
      format: 'm4a',
      durationSeconds: expect.closeTo(10.008, 3) as number,
      tags: { title: 'Café', number: 300 },
      path: input,
      warning: null,
    });
  });

  test.each(['stco', 'co64'] as const)(
    'has a late index moved, with %s fixed',
    async (chunkOffsets) => {
      // Long enough for the table to be patched in several pieces.
      const options = { seconds: 17_000, title: 'Memo', chunkOffsets };
      expect((await run(m4aFile({ ...options, moov: 'last' }))).path).toBe(output);
      expect(readFileSync(output).equals(m4aFile({ ...options, moov: 'first' }))).toBe(true);
    },
  );

  test('has the size filled in of an index that ran to the end of the file', async () => {
    await run(patched(last, 'moov', -4, '\0\0\0\0'));
    expect(readFileSync(output).equals(m4aFile({ seconds: 10, moov: 'first' }))).toBe(true);
  });

  test('may have junk after its last box', async () => {
    expect((await run(first, 'TAG'.padEnd(128, 'x'))).format).toBe('m4a');
  });

  test('in ALAC is refused with the iPhone setting to change', async () => {
    expect(await refusal(m4aFile({ seconds: 1, codec: 'alac' }))).toMatch(
      /^unsupported: .*Apple Lossless \(ALAC\).*Voice Memos.*from Lossless to Compressed/,
    );
  });

  test.each([
    ['copy-protected (DRM)', patched(first, 'mp4a', 0, 'drms')],
    ['an MP4 with Opus sound', patched(first, 'mp4a', 0, 'Opus')],
    ['an MP4 with "abcd" sound', patched(first, 'mp4a', 0, 'abcd')],
    ['an MP4 with xHE-AAC sound', patched(first, '\x05\x02\x12\x08', 2, '\xf9\x48')],
    ['a video', patched(first, 'soun', 0, 'vide')],
  ])('is refused when it is %s', async (kind, file) => {
    expect(await refusal(file)).toContain(`unsupported: This file is ${kind},`);
  });

  test.each([
    ['with no index', last.subarray(0, last.indexOf('moov') - 4)],
    ['inside its index', last.subarray(0, -20)],
    ['inside its sound', first.subarray(0, -1)],
    ['just before its sound', first.subarray(0, first.indexOf('mdat') - 4)],
    ['inside sound of unstated size', patched(first, 'mdat', -4, '\0\0\0\0').subarray(0, -1)],
    ['after the head of a fragment', bytes(first, mp4Box('moof'))],
  ])('is cut off when it ends %s', async (_name, file) => {
    expect(await refusal(file)).toMatch(/^cut-off/);
  });

  test('with no samples is empty', async () => {
    expect(await refusal(m4aFile({ seconds: 0 }))).toMatch(/^empty/);
  });
});

describe('WAV', () => {
  const wav = wavFile({ seconds: 2 });
  const [head, data] = [wav.subarray(0, 36), wav.subarray(36)];
  const withDataSize = (size: string) => patched(wav, 'data', 4, size);
  const ds64 = riffChunk('ds64', Buffer.alloc(8), '\x20\x62\x05\0\0\0\0\0', Buffer.alloc(12));
  const rf64 = bytes(
    'RF64\xff\xff\xff\xffWAVE',
    ds64,
    withDataSize('\xff\xff\xff\xff').subarray(12),
  );

  test.each<[string, Part[]]>([
    ['8 bits at 8 kHz', [wavFile({ seconds: 2, bits: 8, sampleRate: 8000, channels: 1 })]],
    ['24 bits in five channels', [wavFile({ seconds: 2, bits: 24, channels: 5 })]],
    ['floats at 192 kHz', [wavFile({ seconds: 2, bits: 32, float: true, sampleRate: 192_000 })]],
    ['broadcast chunks', [head, riffChunk('bext', noise(603)), data, riffChunk('iXML', '<x/>')]],
    ['a forgotten padding byte', [head, riffChunk('bext', noise(603)).subarray(0, -1), data]],
    ['a streamed size of zero', [withDataSize('\0\0\0\0')]],
    ['a streamed size of all ones', [withDataSize('\xff\xff\xff\xff')]],
    ['a size that counts the header', [withDataSize('\x4c\x62\x05\0')]],
    ['RF64 sizes', [rf64, riffChunk('iXML', noise(5000))]],
    ['an ID3 tag in front', [id3Tag([['TIT2', 'Pilot']]), wav]],
  ])('is measured with %s', async (_name, parts) => {
    expect(await run(...parts)).toMatchObject({ format: 'wav', durationSeconds: 2, path: input });
  });

  test('gives its INFO and ID3 tags', async () => {
    const info = riffChunk(
      'LIST',
      'INFO',
      riffChunk('INAM', 'Caf\xe9\0'),
      riffChunk('ITRK', '3\0'),
    );
    const id3 = riffChunk('id3 ', id3Tag([['COMM', 'eng\0Notes']]));
    expect((await run(wav, info, id3)).tags).toEqual({
      title: 'Café',
      description: 'Notes',
      number: 3,
    });
  });

  test.each([
    [
      'cut-off: This file is cut off: it should last 0:02 but holds only 0:01.',
      wav.subarray(0, 176_444),
    ],
    ['cut-off: This file is cut off: its end is missing.', rf64.subarray(0, -1000)],
    ['cut-off: This file is cut off: it ends before any sound.', wav.subarray(0, 30)],
    ['empty: This WAV holds no sound.', bytes(wavFile({ seconds: 0 }), riffChunk('LIST', 'INFO'))],
    ['unsupported: This file is a WAV compressed with IMA ADPCM', patched(wav, 'fmt ', 8, '\x11')],
    ['unsupported: This file is a WAV sampled at 100 Hz', wavFile({ seconds: 1, sampleRate: 100 })],
  ])('is refused as "%s"', async (message, file) => {
    expect(await refusal(file)).toContain(message);
  });
});

describe('other files', () => {
  test.each<[string, Part]>([
    ['FLAC audio', 'fLaC'],
    ['FLAC audio', bytes(id3Tag([['TIT2', 'Tagged']]), 'fLaC')],
    ['Ogg Opus audio', `${'OggS'.padEnd(28, '\0')}OpusHead`],
    ['AIFF audio', 'FORM\0\0\0\0AIFF'],
    ['raw AAC (ADTS) audio', '\xff\xf1\x50\x80'],
    ['MPEG Layer 2 (MP2) audio', '\xff\xfd\x84\0'.padEnd(384, '\0').repeat(9)],
    ['a free-format MP3', '\xff\xfb\0\0'],
  ])('%s is unsupported', async (kind, start) => {
    expect(await refusal(start, noise(1000))).toBe(
      `unsupported: This file is ${kind}, which cannot be published. ` +
        'Export it as MP3, M4A or WAV and upload that.',
    );
  });

  test.each<[string, Part]>([
    ['a picture, not audio', bytes('\xff\xd8\xff\xe0', noise(1000))],
    ['a picture, not audio', mp4Box('ftyp', 'heic')],
    ['a PDF document, not audio', '%PDF-1.7\n'],
    ['a ZIP archive or an office document, not audio', bytes('PK\x03\x04', mp3)],
    ['a web page, not audio', '\n<!DOCTYPE html><title>404</title>'],
    ['text, not audio', 'ID3 tags, and other notes'],
    ['text, not audio', 'The moov box'],
    ['not audio', Buffer.from('\ufeffNotes saved by Notepad', 'utf16le')],
    ['not audio', noise(2_000_000)],
    ['not audio', Buffer.alloc(100_000)],
    ['not audio', Buffer.alloc(100_000, 0xff)],
  ])('%s (%#)', async (kind, file) => {
    expect(await refusal(file)).toBe(
      `not-audio: This file is ${kind}. Choose an MP3, M4A or WAV file.`,
    );
  });
});

describe.each([
  ['MP3', await mp3File({ seconds: 0.3, title: 'Pilot', description: 'Notes' })],
  ['VBR MP3', vbrMp3WithoutHeader({ seconds: 0.3 })],
  ['M4A', m4aFile({ seconds: 1.2, moov: 'first', title: 'Pilot', number: 3 })],
  ['voice memo', m4aFile({ seconds: 1.2, moov: 'last', title: 'Pilot', chunkOffsets: 'co64' })],
  ['WAV', wavFile({ seconds: 0.005, title: 'Pilot' })],
])('a mangled %s gives a result or a refusal', (_name, file) => {
  const settings = { seed: 2, numRuns: 200 };
  const position = fc.nat(file.length - 1);

  async function expectAnAnswer(...parts: Part[]) {
    try {
      const { durationSeconds } = await run(...parts);
      expect(durationSeconds).toBeGreaterThan(0);
      expect(durationSeconds).toBeLessThan(3600);
    } catch (error) {
      if (!(error instanceof UnusableAudioError)) throw error;
    }
  }

  test('when truncated', () =>
    fc.assert(
      fc.asyncProperty(position, (end) => expectAnAnswer(file.subarray(0, end))),
      settings,
    ));

  test('with junk spliced in', () =>
    fc.assert(
      fc.asyncProperty(position, position, fc.uint8Array(), (from, to, junk) =>
        expectAnAnswer(file.subarray(0, from), Buffer.from(junk), file.subarray(to)),
      ),
      settings,
    ));

  test('with fields overwritten', () => {
    const word = fc.oneof(fc.constantFrom(0, 1, 8, -1), fc.integer());
    const edits = fc.array(fc.tuple(fc.nat(Math.min(file.length - 4, 1200)), word), {
      maxLength: 4,
    });
    return fc.assert(
      fc.asyncProperty(edits, (list) => {
        const copy = Buffer.from(file);
        for (const [at, value] of list) copy.writeInt32BE(value, at);
        return expectAnAnswer(copy);
      }),
      settings,
    );
  });
});
