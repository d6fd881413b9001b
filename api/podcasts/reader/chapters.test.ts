import { expect, test } from 'vitest';
import { readChapters } from './index.ts';

const read = (text: string) =>
  readChapters(Buffer.from(text), { url: 'https://example.org/1.json', contentType: null });

test('chapters are sorted, and bad entries lose no others', () => {
  const chapters = [
    { startTime: '1:30', endTime: 100, title: ' End ', url: 'javascript:a()' },
    null,
    { startTime: -1, title: 'Before' },
    { title: 'Never' },
    { startTime: 0, img: 'hidden.jpg', toc: false },
    { startTime: 0, title: 'Start', endTime: 0 },
    { startTime: 12.5, title: 'Map', img: 'map.jpg', toc: false },
  ];
  const plain = { endSeconds: null, url: null, imageUrl: null, isListed: true };
  expect(read(`\ufeff${JSON.stringify({ chapters })}`)).toEqual([
    { ...plain, startSeconds: 0, title: 'Start' },
    {
      ...plain,
      startSeconds: 12.5,
      title: 'Map',
      imageUrl: 'https://example.org/map.jpg',
      isListed: false,
    },
    { ...plain, startSeconds: 90, endSeconds: 100, title: 'End' },
  ]);
});

test.each([
  ['{"chapters":[', 'not valid JSON'],
  ['{"version":"1.2.0"}', 'no list named "chapters"'],
  ['{"chapters":[{"title":"A"}]}', 'readable "startTime"'],
  ['<html></html>', 'but a web page'],
])('%s is refused', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});
