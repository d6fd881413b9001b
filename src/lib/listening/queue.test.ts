import * as fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { stubLocalStorage } from '../../../tests/support/device-stores.ts';
import { addToQueue, moveInQueue, playNext, readQueue, removeFromQueue } from './queue.ts';

let kept: Map<string, string>;
beforeEach(() => void (kept = stubLocalStorage()));

const trackNamed = (id: string) => ({
  id,
  title: id,
  programTitle: 'Show',
  src: `/${id}.mp3`,
  durationSeconds: 60,
  thumbnail: '',
  artwork: '',
});

const order = () => readQueue().map(({ id }) => id);

test('episodes are added, put next, moved and removed, and none is in it twice', () => {
  for (const id of 'abca') addToQueue(trackNamed(id));
  playNext(trackNamed('d'));
  expect(order()).toEqual(['d', 'b', 'c', 'a']);

  moveInQueue('d', 2);
  removeFromQueue('b');
  expect(order()).toEqual(['c', 'd', 'a']);
});

test('any moves give the order that they would give a list', () => {
  const moves = fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { maxLength: 30 });
  const property = fc.property(moves, (pairs) => {
    kept.clear();
    const list = ['a', 'b', 'c', 'd', 'e'];
    for (const id of list) addToQueue(trackNamed(id));
    for (const [from, to] of pairs) {
      moveInQueue(list[from], to);
      list.splice(to, 0, ...list.splice(from, 1));
    }
    expect(order()).toEqual(list);
  });
  return fc.assert(property, { seed: 1 });
});

test('one gap can be split without end', () => {
  for (const id of 'abc') addToQueue(trackNamed(id));
  for (let count = 0; count < 101; count += 1) moveInQueue(order()[2], 1);
  expect(order()).toEqual(['a', 'c', 'b']);
});

test('a full queue refuses a new episode, and can still be reordered', () => {
  for (let count = 0; count < 100; count += 1) addToQueue(trackNamed(`e${count}`));
  expect([addToQueue(trackNamed('more')), playNext(trackNamed('e99'))]).toEqual([false, true]);
  expect([order().length, order()[0]]).toEqual([100, 'e99']);
});
