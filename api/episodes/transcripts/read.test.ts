import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_CHARACTERS, MAX_CUES } from './paragraphs.ts';
import { readTranscript } from './read.ts';

const SEEDED = { seed: 4, numRuns: 150 };

const read = (file: string | Uint8Array, label = {}) =>
  readTranscript(Buffer.from(file), { format: 'text', language: 'en', ...label });
const rows = (file: string | Uint8Array, label = {}) =>
  read(file, label).cues.map((cue) => [cue.start_seconds, cue.speaker, cue.text]);

const clock = (seconds: number) => new Date(seconds * 1000).toISOString().slice(11, 23);
const escape = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const span = (at: number) => `${clock(at)} --> ${clock(at + 1)}`;

const WRITERS = {
  vtt: (turns) =>
    `WEBVTT\n\n${turns.map(([at, who, text]) => `cue-${at}\n${span(at)} line:0\n<v ${who}>${escape(text)}\n`).join('\n')}`,
  srt: (turns) =>
    turns
      .map(([at, who, text], n) => `${n + 1}\n${span(at).replaceAll('.', ',')}\n${who}: ${text}\n`)
      .join('\n'),
  json: (turns) =>
    JSON.stringify({
      segments: turns.flatMap(([startTime, speaker, text]) =>
        text.split(' ').map((body) => ({ speaker, startTime, body })),
      ),
    }),
  html: (turns) =>
    turns
      .map(
        ([at, who, text]) =>
          `<cite>${who}:</cite>\n<time>${clock(at)}</time>\n<p>${escape(text)}</p>`,
      )
      .join('\n'),
  text: (turns) => turns.map(([at, who, text]) => `[${clock(at)}] ${who}: ${text}`).join('\n'),
};

const ENCODERS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(text, 'utf16le').swap16(),
  (text) => Buffer.from(text.replaceAll('’', '\x92'), 'latin1'),
];

const word = fc.constantFrom(
  'tide',
  'café',
  'it’s',
  'R&D',
  '<script>',
  '1984',
  'low.',
  'a<b',
  '"so"',
);
const conversation = fc
  .array(fc.array(word, { minLength: 1, maxLength: 12 }), { minLength: 1, maxLength: 8 })
  .map((turns) =>
    turns.map((words, n) => [n * 1000.5, ['Zoë', 'Dr. Ito'][n % 2], words.join(' ')]),
  );

test.each(Object.keys(WRITERS))('%s gives what was said, however it is saved', async (format) => {
  const saving = [fc.constantFrom(...ENCODERS), fc.constantFrom('\n', '\r\n', '\r', ' \n')];
  await fc.assert(
    fc.property(conversation, ...saving, (turns, encode, lineEnd) => {
      const file = encode(`\n${WRITERS[format](turns)}\n`.replaceAll('\n', lineEnd));
      expect(rows(file, { format })).toEqual(turns);
      expect(rows(file, { format: 'other' })).toEqual(turns);
    }),
    SEEDED,
  );
});

test('joining captions keeps every word in order, in paragraphs of a readable length', async () => {
  const captions = fc.array(fc.array(word, { minLength: 1 }), {
    minLength: 1,
    maxLength: 200,
    size: 'max',
  });
  await fc.assert(
    fc.property(captions, (all) => {
      const { cues } = read(WRITERS.vtt(all.map((words, n) => [n, 'Zoë', words.join(' ')])));
      expect(cues.map(({ text }) => text).join(' ')).toBe(all.flat().join(' '));
      expect(Math.max(...cues.map(({ text }) => text.length))).toBeLessThan(1400);
    }),
    SEEDED,
  );
});

test('a damaged file gives clean cues or none', async () => {
  const damage = [fc.nat(), fc.nat(40), fc.uint8Array()];
  const writer = fc.constantFrom(...Object.values(WRITERS));
  await fc.assert(
    fc.property(conversation, writer, ...damage, (turns, write, place, lost, junk) => {
      const file = Buffer.from(write(turns));
      const at = place % file.length;
      for (const cue of read(Buffer.concat([file.subarray(0, at), junk, file.subarray(at + lost)]))
        .cues) {
        expect(cue.text).toMatch(/^\P{Cc}+$/u);
        expect(cue.start_seconds ?? 0).toBeGreaterThanOrEqual(0);
      }
    }),
    { ...SEEDED, numRuns: 500 },
  );
});

test.each([
  [
    'notes, styles and markup of WebVTT',
    'WEBVTT\n\nSTYLE\n::cue {}\n\n00:01.000 --> 00:02.000\n<v.loud Ana><i>Hi</i> <00:01.500>all</v> <v Bo>Yes\n\nNOTE check\nthis\n\n00:02.000 --> 00:03.000\nNote: fine',
    [
      [1, 'Ana', 'Hi all'],
      [1, 'Bo', 'Yes Note: fine'],
    ],
  ],
  [
    'SRT with no blank lines',
    '1\n0:00:01,5 --> 0:00:02,0\n{\\an8}It was\n2\n0:00:02,0 --> 0:00:03,0\n1984\n\n3\n0:00:03,0 --> 0:00:04,0\nthen',
    [[1.5, null, 'It was 1984 then']],
  ],
  [
    'a pause after a sentence',
    '00:01.000 --> 00:02.000\nOne.\n\n00:09.000 --> 00:10.000\nTwo.',
    [
      [1, null, 'One.'],
      [9, null, 'Two.'],
    ],
  ],
  [
    'words without spaces, and loose punctuation',
    '{"segments":[{"startTime":"2","body":"今日"},null,{"body":"は"},{"body":"OK"},{"body":"!"}]}',
    [[2, null, '今日は OK!']],
  ],
  [
    'JSON with a comment, a trailing comma and NaN',
    '// export\n{"segments":[{"startTime":NaN,"body":"NaN, ]"},]}',
    [[null, null, 'NaN, ]']],
  ],
  [
    'a whole web page',
    '<!DOCTYPE html><title>T</title><script>x()</script><p><b>Ana:</b> Read <cite>Emma</cite>.<p>Do.',
    [
      [null, 'Ana', 'Read Emma.'],
      [null, 'Ana', 'Do.'],
    ],
  ],
  [
    'wrapped text with headings',
    'Speaker 1  0:03\nWe met at\n10:30 that day.\n\nBo (1:02:03): Yes.',
    [
      [3, 'Speaker 1', 'We met at 10:30 that day.'],
      [3723, 'Bo', 'Yes.'],
    ],
  ],
])('it reads %s', (_, file, expected) => expect(rows(file)).toEqual(expected));

test("an old encoding follows from the transcript's language", () => {
  expect(rows(Buffer.from('cff0e8e2e5f2', 'hex'), { language: 'ru' })[0][2]).toBe('Привет');
  expect(rows(Buffer.from('82b182f182c982bf82cd', 'hex'), { language: 'ja' })[0][2]).toBe(
    'こんにちは',
  );
});

test.each(['', 'WEBVTT', '%PDF-1.7 words', '{"segments":[{"bo', '<html><h1>Not found</h1>'])(
  '%j holds no transcript',
  (file) => expect(rows(file, { format: 'vtt' })).toEqual([]),
);

test('an endless transcript is shortened, and says so', () => {
  const many = read('Word.\n\n'.repeat(MAX_CUES + 1));
  expect([many.cues.length, many.is_shortened]).toEqual([MAX_CUES, true]);
  const long = read('a'.repeat(MAX_CHARACTERS + 5));
  expect([long.cues[0].text.length, long.is_shortened]).toEqual([MAX_CHARACTERS, true]);
});
