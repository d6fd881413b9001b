import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readClock, writeClock } from './clock.ts';
import { readTimestampList } from './timestamp-list.ts';

test.each([
  '1:05 The tide',
  '00:01:05.000 - The tide',
  '[01:05] The tide',
  '- (1:05): The tide',
  '2. 1:05 – The tide',
  '⏱️ **1:05** | The tide',
  '1:05 - 2:30 The tide',
  '1:05\tThe tide\t',
  '1m05s The tide',
  '１：０５　The tide',
  '[1:05](https://example.org/?t=65) The tide',
  'The tide 1:05',
  '2) The tide (1:05)',
  '• The tide — 1:05',
  '1:05\r\nThe tide',
])('%j is a chapter', (line) => {
  expect(readTimestampList(line)).toEqual({
    chapters: [{ start_seconds: 65, title: 'The tide' }],
    skipped: [],
  });
});

test('links are taken, times in titles stay, and other lines are named', () => {
  const text = `Chapters:
    0:00 The 6:15 ferry https://example.org/a
    [Map](https://example.org/b) 1:02:03
    The 9:30 club @ 5:00
    1:75 A slip`;
  expect(readTimestampList(text)).toEqual({
    chapters: [
      { start_seconds: 0, title: 'The 6:15 ferry', url: 'https://example.org/a' },
      { start_seconds: 3723, title: 'Map', url: 'https://example.org/b' },
      { start_seconds: 300, title: 'The 9:30 club' },
    ],
    skipped: ['Chapters:', '1:75 A slip'],
  });
});

test('a start reads back as it was written, alone and in a list', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 0, max: 360_000_000 }), (ms) => {
      const written = writeClock(ms / 1000);
      expect(readClock(written)).toBe(ms / 1000);
      expect(readTimestampList(`${written} 7 seas`).chapters).toEqual([
        { start_seconds: ms / 1000, title: '7 seas' },
      ]);
    }),
    { seed: 1 },
  );
});

test.each(['', '1.30', '1:75', 'soon'])('%j is no start', (typed) => {
  expect(readClock(typed)).toBeUndefined();
});
