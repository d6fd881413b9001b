import { expect, test } from 'vitest';
import { describeError } from './redaction.ts';

test.each([
  ['No answer from smtps://me:p@ssword@127.0.0.1:465', 'No answer from smtps://127.0.0.1:465'],
  ['Cannot read http://127.0.0.1/private/key.xml?auth=1 now', 'Cannot read http://127.0.0.1 now'],
  [`Unknown key ${'aB_-'.repeat(10)}xyz.`, 'Unknown key ….'],
  ['at run (file:///srv/skywave/main.js:1:2)', 'at run (file:///srv/skywave/main.js:1:2)'],
])('"%s" is logged as "%s"', (message, logged) => {
  const described = describeError(new Error('Outer', { cause: new Error(message) }));
  expect(described.cause.message).toBe(logged);
  expect(described.cause.stack.split('\n')[0]).toBe(`Error: ${logged}`);
});

test('an error keeps its code and loses the values that came with it', () => {
  const error = Object.assign(new TypeError('Refused'), { code: '23505', detail: 'Key (a)=(b)' });
  error.cause = error;
  const text = JSON.stringify(describeError(error));
  expect(JSON.parse(text)).toMatchObject({ type: 'TypeError', message: 'Refused', code: '23505' });
  expect(text).not.toContain('(a)=(b)');
});
