import { expect, test } from 'vitest';
import { ApiError } from '../api/error.ts';
import { failureOf } from './error-rules.ts';

test.each([
  [new TypeError('track is undefined'), { status: 500, message: 'track is undefined' }],
  [new ApiError(403, { detail: 'Not yours.' }), { status: 403, message: 'Not yours.' }],
  ['a bare string', { status: 500, message: 'a bare string' }],
  [undefined, { status: 500, message: 'No reason was given.' }],
  [
    { status: 'odd', message: {} },
    { status: 500, message: 'No reason was given.' },
  ],
  [new Error('Minified React error #185;'), { status: 500, message: 'Minified React error #185;' }],
])('%s shows the error page', (thrown, failure) => {
  expect(failureOf(thrown, { userAgent: 'Mozilla/5.0 Chrome/140' })).toEqual(failure);
});

test.each([
  new Error('Minified React error #424; visit https://react.dev/errors/424'),
  new DOMException('Transition was aborted because of invalid state', 'InvalidStateError'),
  new DOMException('The play() request was interrupted', 'AbortError'),
  new TypeError('Failed to fetch'),
  new TypeError('NetworkError when attempting to fetch resource.'),
  new TypeError('Load failed'),
  new TypeError('Importing a module script failed.'),
  new ApiError(0),
  'ResizeObserver loop completed with undelivered notifications.',
  'Script error.',
  { message: 'oops', stack: 'at fill (chrome-extension://abc/content.js:1:1)' },
])('%s leaves the page alone', (thrown) => {
  expect(failureOf(thrown)).toBeNull();
});

test("an error in an extension's file leaves the page alone", () => {
  expect(failureOf('oops', { file: 'moz-extension://abc/content.js' })).toBeNull();
});

test.each(['bingbot/2.0', 'Chrome-Lighthouse', 'facebookexternalhit/1.1', 'Google-InspectionTool'])(
  '%s gets no error page',
  (userAgent) => expect(failureOf(new Error('broken'), { userAgent })).toBeNull(),
);
