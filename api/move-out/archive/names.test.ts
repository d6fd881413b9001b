import { expect, test } from 'vitest';
import { createNamer, safeName } from './names.ts';

test.each([
  ['AC/DC: "Live"?', 'AC DC Live'],
  ['../../notes', 'notes'],
  ['C:\\tapes', 'C tapes'],
  ['To be continued...', 'To be continued'],
  ['con', '_con'],
  ['Concert', 'Concert'],
  ['???', 'Untitled'],
  ['Cafe\u0301 \u202e港', 'Café 港'],
  ['🌊'.repeat(100), '🌊'.repeat(22)],
])('%s is saved as %s', (title, name) => {
  expect(safeName(title)).toBe(name);
});

test('no name is given twice, in any case', () => {
  const unique = createNamer();
  expect(['Pilot', 'PILOT', 'Pilot (2)'].map((stem) => unique(stem, '.mp3'))).toEqual([
    'Pilot.mp3',
    'PILOT (2).mp3',
    'Pilot (2) (2).mp3',
  ]);
});
