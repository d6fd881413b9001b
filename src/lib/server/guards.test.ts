import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GUARDS, judge } from './guards.ts';
import { nextPath } from './next-path.ts';

test('the table has every page, and nothing else', () => {
  const patterns = readdirSync(new URL('../../pages', import.meta.url), { recursive: true })
    .map((file) => `/${file}`.replaceAll('\\', '/'))
    .filter((file) => /\.(astro|ts)$/.test(file) && !/^\/\d+\./.test(file))
    .map((file) => file.replace(/(\/index)?\.(astro|ts)$/, '') || '/');
  expect(Object.keys(GUARDS).sort()).toEqual(patterns.sort());
});

const VISITORS = [
  null,
  { role: 'user', email_verified: false },
  { role: 'user', email_verified: true },
  { role: 'admin', email_verified: true },
];
const [LOGIN, VERIFY, HOME] = ['/login?next=%2Fhere', '/verify-notice?next=%2Fhere', '/'].map(
  (redirect) => ({ redirect }),
);

test.each([
  ['public', ['allow', 'allow', 'allow', 'allow']],
  ['open', ['allow', 'allow', 'allow', 'allow']],
  ['guests', ['allow', HOME, HOME, HOME]],
  ['members', [LOGIN, 'allow', 'allow', 'allow']],
  ['creators', [LOGIN, VERIFY, 'allow', 'allow']],
  ['admins', [LOGIN, 'forbid', 'forbid', 'allow']],
])('"%s" for a guest, an unconfirmed member, a member and an admin', (guard, verdicts) => {
  expect(VISITORS.map((user) => judge(guard, user, '/here'))).toEqual(verdicts);
});

test.each([
  ['/episodes/1?t=5', '/episodes/1?t=5'],
  ['/番組', '/%E7%95%AA%E7%B5%84'],
  ...[
    '',
    'https://other.example',
    '//other.example',
    '/\\other.example',
    '/\t/other.example',
    '/.//other.example',
    'javascript:1',
    '//[',
  ].map((next) => [next, '/']),
])('next=%j leads to %s', (next, path) => {
  expect(nextPath(new URL(`http://localhost/login?next=${encodeURIComponent(next)}`))).toBe(path);
});
