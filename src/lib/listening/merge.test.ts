import { expect, test } from 'vitest';
import { clockOffset, mergePositions, mergeQueue, unsentChanges } from './merge.ts';
import { progressOf } from './positions.ts';

const HOUR_MS = 3_600_000;
const NOON = Date.parse('2031-05-06T12:00:00Z');

const received = (position_seconds: number, clock: string) => [
  { episode_id: 'a', position_seconds, is_played: false, listened_at: `2031-05-06T${clock}:00Z` },
];

test.each([
  ['a right clock is left alone by a slow answer', 0, NOON, 20_000, 0],
  ['a clock an hour ahead is corrected', 0, NOON + HOUR_MS, 100, -HOUR_MS],
  ['a clock that has been put right is trusted again', -HOUR_MS, NOON, 100, -100],
])('%s', (_, knownMs, askedAt, tookMs, offsetMs) => {
  const call = { askedAt, serverAt: NOON, answeredAt: askedAt + tookMs };
  expect(clockOffset(knownMs, call)).toBe(offsetMs);
});

test("changes are sent in the server's time", () => {
  const positions = {
    a: { seconds: 5, at: NOON + HOUR_MS },
    c: { seconds: 9, at: NOON, serverAt: NOON },
  };
  expect(unsentChanges(positions, { d: { at: NOON + HOUR_MS } }, -HOUR_MS)).toEqual({
    positions: [{ episode_id: 'a', position_seconds: 5, listened_at: '2031-05-06T12:00:00.000Z' }],
    queue: [{ episode_id: 'd', rank: null, changed_at: '2031-05-06T12:00:00.000Z' }],
  });
});

test('the later listening holds on a device whose clock is an hour ahead', () => {
  const own = { a: { seconds: 500, at: NOON + HOUR_MS } };
  expect(mergePositions(own, received(900, '11:59'), -HOUR_MS).a.seconds).toBe(500);
  expect(mergePositions(own, received(20, '12:01'), -HOUR_MS).a.seconds).toBe(20);
});

test.each([null, '12', -4, { seconds: 3, at: 'noon' }])('a kept %j is no position', (kept) => {
  expect(progressOf(kept)).toEqual({ seconds: 0, at: 0 });
});

test("an edit that was sent while the account's answer was on its way outlasts that answer", () => {
  const place = { track: { id: 'any' }, rank: 1 };
  const sent = { place, at: NOON, isSent: true };
  const whenAsked = { racing: { place, at: NOON }, removedElsewhere: sent };
  const own = {
    racing: sent,
    madeSince: sent,
    unsent: { place, at: NOON },
    removedElsewhere: sent,
  };
  expect(Object.keys(mergeQueue(own, [], whenAsked))).toEqual(['racing', 'madeSince', 'unsent']);
});
