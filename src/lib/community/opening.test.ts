import { expect, test } from 'vitest';
import { openingOf } from './opening.ts';

test.each([
  ['a comment just past the length is whole', 'tide '.repeat(62), undefined],
  ['words end whole', 'harbour. '.repeat(99), 'harbour. '.repeat(32).trim()],
  ['text without spaces ends between characters', '𠮷'.repeat(900), '𠮷'.repeat(300)],
  ['many short lines are cut too', 'la\n'.repeat(50), 'la\nla\nla\nla\nla\nla'],
])('%s', (_name, body, expected) => {
  expect(openingOf(body)).toBe(expected);
});
