import { expect, onTestFinished, test } from 'vitest';
import { stubLocalStorage } from '../../../tests/support/device-stores.ts';
import { $session } from '../session.ts';
import { keepWish, readWishes } from './wishes.ts';

const LIKED = { isOn: true, count: 1 };

function signIn(id: string | null) {
  $session.set(id ? { id, name: id, role: 'member' } : null);
  onTestFinished(() => $session.set(null));
}

test("one member's unsent like is never the next one's", () => {
  stubLocalStorage();
  signIn('ines');
  keepWish('like.pilot', LIKED);
  signIn('otis');
  expect(readWishes()).toEqual({});
  signIn('ines');
  expect(readWishes()).toEqual({ 'like.pilot': { isOn: true, count: 1 } });
});

test('a tab left open after a logout keeps no like', () => {
  const kept = stubLocalStorage();
  signIn(null);
  keepWish('like.pilot', LIKED);
  expect(kept.size).toBe(0);
});
