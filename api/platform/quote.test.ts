import { expect, test } from 'vitest';
import { quote } from './quote.ts';

test.each([
  ['a short title stays whole', 'Low Tide', '“Low Tide”'],
  ['one of 60 letters does too', 'a'.repeat(60), `“${'a'.repeat(60)}”`],
  ['a longer one is cut between letters', '🇯🇵'.repeat(61), `“${'🇯🇵'.repeat(60)}…”`],
  ['a right-to-left one is isolated', 'רדיו 2', '“\u2068רדיו 2\u2069”'],
])('%s', (_, title, quoted) => {
  expect(quote(title)).toBe(quoted);
});
