import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDate } from './dates.ts';

test.each([
  'Tue, 05 Mar 2024 14:30:00 GMT',
  'Sun, 5 March 24 14:30 +0000',
  'Tuesday, March 5th, 2024 at 2:30 PM',
  'Tue Mar 05 2024 10:30:00 GMT-0400 (EDT)',
  'Tue Mar 5 09:30:00 EST 2024',
  'Tue Mar 5 09:30:00 -0500 2024',
  'Tue, 05 Mar 2024 16:30:00 CEST',
  'Wed, 06 Mar 2024 01:30:00 AEDT',
  'Tue, 05 Mar 2024 09:30:00 ET',
  'Tue, 05 Mar 2024 8:30 AM CT',
  'Tue, 05 Mar 2024 07:30:00 (MT)',
  'Tue Mar 5 06:30:00 PT 2024',
  'Tue, 05 Mar 2024 15:30:00 Europe/Berlin',
  'Tue, 05 Mar 2024 11:30:00 America/Argentina/Buenos_Aires',
  'Tue Mar 5 21:30:00 Asia/Novosibirsk 2024',
  'Tue, 05 Mar 2024 14:30:00 Nowhere/Known',
  '2024-03-05T09:30:00-05:00[America/Chicago]',
  'Tue, 05 Mar 2024 20:00:00 +05:30',
  'Tue, 05 Mar 2024 09:30:00 −0500',
  'Tue, 05 Mar 2024 15:30:00 GMT+1',
  'Di, 05 Mär 2024 15:30:00 MEZ',
  '  TUE,05-MAR-2024  14:30:00\n',
  '2024-03-05T15:30:00.000+01:00',
  '2024-03-05 14:30:00',
  '20240305T143000Z',
  '05.03.2024 14:30',
  '1709649000',
])('%j is 14:30 UTC on 5 March 2024', (text) => {
  expect(readDate(text)).toBe(Date.UTC(2024, 2, 5, 14, 30));
});

test.each([
  ['mar., 5 nov. 2024', '2024-11-05'],
  ['11/25/2024', '2024-11-25'],
  ['25/11/2024', '2024-11-25'],
  ['29 Feb 2024 12:00 am', '2024-02-29'],
  ['1 Sept 99', '1999-09-01'],
  ['4 Jul 2024 20:00 ET', '2024-07-05'],
  ['10 Mar 2024 17:00 America/Los_Angeles', '2024-03-11'],
])('%j is the start of %s', (text, day) => {
  expect(readDate(text)).toBe(Date.parse(day));
});

test.each([
  '',
  'yesterday',
  '5 Mar',
  '5 Mar 2024 31:10:00 GMT',
  '5 Mar 2024 10:61:00 GMT',
  '5 Mar 2024 10:00:00 +9900',
  '30 Feb 2024',
  '2024-13-01',
  '01/02/2024',
  'Thu, 01 Jan 1970 00:00:00 +0000',
  'Mon, 30 Nov -0001 00:00:00 +0000',
])('%j is no date', (text) => {
  expect(readDate(text)).toBeNull();
});

test('any instant is read back from its RFC 822 and ISO 8601 forms', async () => {
  const property = fc.property(fc.integer({ min: 1, max: 2 ** 31 }), (seconds) => {
    const date = new Date(seconds * 1000);
    expect(readDate(date.toUTCString())).toBe(date.getTime());
    expect(readDate(date.toISOString())).toBe(date.getTime());
  });
  await fc.assert(property, { seed: 1 });
});
