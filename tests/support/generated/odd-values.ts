// Values that tend to get past validation and fail further in.
import * as fc from 'fast-check';

export const oddText = fc.oneof(
  fc.constantFrom(
    ...[
      '',
      ' ',
      '\n',
      '\0',
      'a\0b',
      '\ud800',
      'a\udfffb',
      '\uffff',
      '\u202e',
      '\u0301',
      'İß',
      '𝒳😀',
    ],
    ...['%', '%00', '%zz', '_', '\\', '"', "'", '*', '(', 'a:*', 'NEAR(', '<b>&]]>', 'a\r\nb: c'],
    ...[
      '__proto__',
      'constructor',
      'toString',
      'null',
      'undefined',
      'NaN',
      'Infinity',
      '-1',
      '1e309',
    ],
  ),
  fc.string({ unit: 'binary', maxLength: 12 }),
  fc.string({ maxLength: 12 }),
);

export const ODD_NUMBERS = [
  ...[0, -1, 0.5, 1e-320, 32_768, 2 ** 31 - 1, 2 ** 31, -(2 ** 31) - 1, 2 ** 32],
  ...[8.64e15 + 1, 2 ** 53 - 1, 1 - 2 ** 53, 2 ** 63, 1e308, -1e308],
];

export const oddDay = fc.constantFrom(
  ...['0000-01-01', '0001-01-01', '0099-12-31', '1969-12-31', '1970-01-01', '2024-02-29'],
  ...['2023-02-29', '2038-01-20', '9999-12-31', '+275760-09-13', '2026-13-01'],
);

export const oddTime = fc
  .tuple(
    oddDay,
    fc.constantFrom('00:00:00Z', '23:59:59.999999999-23:59', '00:00:00+23:59', '23:59:60Z'),
  )
  .map((parts) => parts.join('T'));

const encoded = (value: unknown) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** In the forms that lists really use, around values that no list gave out. */
export const oddCursor = (sorts: string[]) =>
  fc.oneof(
    fc
      .tuple(
        fc.constantFrom('older', 'newer'),
        fc.constantFrom(...ODD_NUMBERS, '9'.repeat(16)),
        fc.constant('a'),
      )
      .map((parts) => parts.join('_')),
    fc
      .tuple(
        fc.constantFrom('title', ...sorts),
        fc.constantFrom('after', 'before'),
        fc.oneof(oddText, fc.constantFrom(...ODD_NUMBERS)),
        oddText,
      )
      .map(encoded),
    fc.constantFrom(...ODD_NUMBERS).map(String),
  );

export const notText = fc.constantFrom<unknown>(
  ...[null, true, [], [null], [[]], {}, { length: 1 }, { toString: null }, ...ODD_NUMBERS],
);

export const oddValue = fc.oneof(notText, oddText, oddTime, fc.constant('x'.repeat(5000)));

export const oddHeader = fc.constantFrom(
  ...[
    'bytes=-0',
    'bytes=5-1',
    `bytes=0-${'9'.repeat(30)}`,
    'bytes=0-0,2-2',
    '*',
    'W/"',
    '-1',
    '1e9',
  ],
  ...[
    '9'.repeat(30),
    'Thu, 99 Foo 99999 00:00:00 GMT',
    'filename AA==',
    'filename ,',
    '%',
    'é\xff',
  ],
);
